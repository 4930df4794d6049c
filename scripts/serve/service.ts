import { ParaPanelError } from '@/core/error'
import { log } from '@/lib/log'

export interface Service {
  /** Where it can be reached, if the supervisor cannot know. */
  url?: string
  stop(): Promise<void>
}

/** What a child tells its supervisor, once. */
export type Report = { ready: true; url?: string } | { ready: false; problem: string }

export const STOP_LIMIT_MS = 10_000

// A log that cannot be written, as on a full disk, must not end the supervisor or a child.
process.stderr.on('error', () => {})

/** Runs as a child of `parapanel serve`, until that lets go of it or dies. */
export async function runService(start: () => Promise<Service>): Promise<never> {
  const report = (message: Report) => new Promise((sent) => process.send?.(message, sent))
  // Ctrl-C reaches every process at once, but the database has to outlive its clients.
  process.on('SIGINT', () => {})
  const dismissed = new Promise((resolve) => {
    process.on('disconnect', resolve).on('SIGTERM', resolve).on('SIGHUP', resolve)
    if (!process.connected) process.exit()
  })
  process.on('uncaughtException', (error) => {
    log.error({ err: error }, 'Unexpected failure')
    process.exit(1)
  })
  process.on('unhandledRejection', (error) => log.error({ err: error }, 'Unexpected failure in the background'))

  const service = await start().catch(async (error: unknown) => {
    if (!(error instanceof ParaPanelError)) log.error({ err: error }, 'Failed to start')
    await report({ ready: false, problem: error instanceof Error ? error.message : String(error) })
    process.exit(1)
  })
  await report({ ready: true, url: service.url })
  await dismissed
  setTimeout(() => process.exit(1), STOP_LIMIT_MS)
  await service.stop()
  process.exit()
}
