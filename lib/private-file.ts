import fs from 'node:fs'
import { ParaPanelError } from '@/core/error'
import { explainSystemError } from './explain-system-error'

/** Writes a small file that only its owner can read. It appears whole or not at all. */
export function writePrivateFile(file: string, text: string): void {
  const draft = `${file}.${process.pid}`
  try {
    fs.writeFileSync(draft, text, { mode: 0o600, flush: true })
    fs.renameSync(draft, file)
  } catch (error) {
    throw new ParaPanelError('unavailable', `Cannot write ${file}: ${explainSystemError(error)}.`)
  }
}
