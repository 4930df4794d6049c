import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { Option } from 'commander'
import { ParaPanelError } from '@/inference/error'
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

const secretFile = (folder: string) => path.join(folder, 'secret')

/** The secret kept in the data folder. NEXTAUTH_SECRET, where set, is used instead. */
export function storedSecret(folder: string): string | undefined {
  return fs.existsSync(secretFile(folder)) ? fs.readFileSync(secretFile(folder), 'utf8').trim() : undefined
}

export function storeSecret(folder: string, secret = randomBytes(32).toString('base64url')): string {
  writePrivateFile(secretFile(folder), secret)
  return secret
}

/** A name that sorts by time, such as parapanel-2027-01-31T09-30-00.backup.gz. */
export const backupName = (prefix = 'parapanel'): string =>
  `${prefix}-${new Date().toISOString().slice(0, 19).replaceAll(':', '-')}.backup.gz`
