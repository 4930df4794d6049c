import fs from 'node:fs'
import path from 'node:path'
import { Option } from 'commander'
import { ParaPanelError } from '@/core/error'
import { explainSystemError } from '@/lib/explain-system-error'
import { writePrivateFile } from '@/lib/private-file'

export const dataOption = (): Option =>
  new Option('--data <dir>', 'the folder of the embedded database and the secret')
    .env('PARAPANEL_DATA')
    .default('.parapanel')

/** Creates the folder if need be, and gives its full path. */
export function prepareDataFolder(given: string): string {
  const folder = path.resolve(given)
  if (folder.split(path.sep).includes('node_modules')) {
    throw new ParaPanelError(
      'invalid',
      `${folder} lies in node_modules, which npm deletes. Choose another folder with --data.`,
    )
  }
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
    fs.accessSync(folder, fs.constants.R_OK | fs.constants.W_OK)
  } catch (error) {
    throw new ParaPanelError('invalid', `Cannot use the data folder ${folder}: ${explainSystemError(error)}.`)
  }
  return folder
}

/** `secret` is the one that the server made for itself. `address` is its public URL when it last ran. */
type Note = 'secret' | 'address'

export function recall(folder: string, note: Note): string | undefined {
  const file = path.join(folder, note)
  try {
    return fs.readFileSync(file, 'utf8').trim()
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined
    throw new ParaPanelError('unavailable', `Cannot read ${file}: ${explainSystemError(error)}.`)
  }
}

export function remember(folder: string, note: Note, text: string): string {
  if (recall(folder, note) !== text) writePrivateFile(path.join(folder, note), text)
  return text
}

/** A name that sorts by time, such as parapanel-2027-01-31T09-30-00.backup.gz. */
export const backupName = (prefix = 'parapanel'): string =>
  `${prefix}-${new Date().toISOString().slice(0, 19).replaceAll(':', '-')}.backup.gz`
