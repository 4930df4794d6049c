import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { lock } from 'proper-lockfile'
import type { z } from 'zod'
import { ParaPanelError } from '@/core/error'

/** One of our own JSON files, or undefined if it is not there. */
export async function readRecordFile<Schema extends z.ZodType>(file: string, schema: Schema) {
  const text = await readFile(file, 'utf8').catch(() => undefined)
  if (text === undefined) return undefined
  try {
    return schema.parse(JSON.parse(text))
  } catch {
    throw new ParaPanelError('invalid', `${file} is damaged, or was written by another program or a later version.`)
  }
}

/** A reader sees the old file or the new one, even after a kill. */
export async function replaceFile(file: string, write: (temporary: string) => Promise<void>): Promise<void> {
  await write(`${file}.part`)
  await rename(`${file}.part`, file)
}

export const writeRecordFile = (file: string, value: unknown): Promise<void> =>
  replaceFile(file, (temporary) => writeFile(temporary, `${JSON.stringify(value, null, 2)}\n`))

/** Throws unless settings that `folder` was begun with are those given now. */
export function requireSame(folder: string, before: Record<string, unknown>, now: Record<string, unknown>): void {
  const show = (value: unknown) => JSON.stringify(value) ?? 'none'
  const changed = Object.keys({ ...before, ...now }).find((key) => show(before[key]) !== show(now[key]))
  if (changed === undefined) return
  const change = `"${changed}" was ${show(before[changed])}, and is now ${show(now[changed])}`
  throw new ParaPanelError('conflict', `${folder} was begun with other settings: ${change}. Name another folder.`)
}

const LOCK = '.in-use'
/** A model that runs blocks the thread that keeps the lock fresh, for seconds at a time. */
const STALE_MS = 60_000

/** Works alone in a folder that is new, empty, or marked as ours by the entry `marker`. */
export async function inOwnFolder<Result>(folder: string, marker: string, work: () => Promise<Result>) {
  const refuse = (why: string) => new ParaPanelError('invalid', `Cannot write to ${folder}: ${why}.`)
  await mkdir(folder, { recursive: true }).catch(({ code }: NodeJS.ErrnoException) => {
    throw refuse(code === 'EEXIST' || code === 'ENOTDIR' ? 'it is not a folder' : `it cannot be made (${code})`)
  })
  const entries = (await readdir(folder)).filter((name) => !name.startsWith('.') && !name.endsWith('.part'))
  if (entries.length > 0 && !entries.includes(marker)) throw refuse('it holds other files. Name a new folder')
  const options = { lockfilePath: path.join(folder, LOCK), stale: STALE_MS, onCompromised() {} }
  const release = await lock(folder, options).catch(({ code }: NodeJS.ErrnoException) => {
    throw refuse(code === 'ELOCKED' ? 'another run is using it, or was killed less than a minute ago' : `${code}`)
  })
  try {
    return await work()
  } finally {
    await release().catch(() => undefined)
  }
}
