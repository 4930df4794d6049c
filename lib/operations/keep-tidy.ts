import { log } from '../log'
import { removeAbandonedScratchFiles } from '../scratch-file'
import { cleanUpDeadOperations } from './operation'

const EVERY_MS = 5000

/** Clears away what killed processes have left behind, until the result is called. */
export function keepTidy(): () => void {
  const tidy = () =>
    Promise.all([cleanUpDeadOperations(), removeAbandonedScratchFiles()]).catch((err: unknown) =>
      log.debug({ err }, 'Tidying up will be tried again'),
    )
  const timer: NodeJS.Timeout = setTimeout(() => void tidy().then(() => timer.refresh()), EVERY_MS)
  return () => clearTimeout(timer)
}
