import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { mkdir, open, rename, rm, stat } from 'node:fs/promises'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { ParaPanelError } from '@/core/error'
import { requestFile, unreachable, withinRateLimit, type HubFile, type Waiting } from './hub'

const STALL_MS = 300_000
const FRUITLESS_ATTEMPTS = 3

export interface Download extends Waiting {
  id: string
  revision: string
  file: HubFile
  folder: string
  /** Called with the bytes of this file that are on disk. */
  onBytes(bytes: number): void
  signal: AbortSignal
}

export const sizeOnDisk = (file: string): Promise<number> =>
  stat(file).then(
    ({ size }) => size,
    () => 0,
  )

async function matchesChecksum(location: string, { bytes, checksum }: HubFile): Promise<boolean> {
  const hash = checksum.kind === 'sha256' ? createHash('sha256') : createHash('sha1').update(`blob ${bytes}\0`)
  for await (const chunk of createReadStream(location, { highWaterMark: 1 << 20 })) hash.update(chunk)
  return hash.digest('hex') === checksum.hex
}

async function appendRest({ id, revision, file, onBytes, signal }: Download, partial: string): Promise<void> {
  const stalled = new AbortController()
  const watchdog = setTimeout(() => stalled.abort(), STALL_MS)
  const output = await open(partial, 'a')
  try {
    let written = (await output.stat()).size
    if (written >= file.bytes) return
    const response = await requestFile(id, revision, file.path, written, AbortSignal.any([signal, stalled.signal]))
    if (response.status !== 206) await output.truncate((written = 0))
    const reader = response.body?.getReader()
    while (reader) {
      const { value } = await reader.read().catch((error: unknown) => Promise.reject(unreachable(id, error)))
      if (!value) break
      await output.appendFile(value)
      watchdog.refresh()
      onBytes((written += value.length))
      if (written > file.bytes) await reader.cancel()
    }
    if (written < file.bytes) throw unreachable(id, undefined)
    await output.sync()
  } finally {
    clearTimeout(watchdog)
    await output.close()
  }
}

/** Downloads one file, going on from where an earlier attempt stopped. It gets its name only once its checksum fits. */
export async function downloadFile(download: Download): Promise<void> {
  const { id, file, folder, signal } = download
  const target = path.join(folder, file.path)
  if (file.bytes > 0 && (await sizeOnDisk(target)) === file.bytes && (await matchesChecksum(target, file))) return

  // Named by checksum, so that bytes of an older revision are never continued.
  const partial = `${target}.${file.checksum.hex.replace(/\W/g, '').slice(0, 12)}.part`
  await mkdir(path.dirname(target), { recursive: true })
  for (let fruitless = 0, furthest = await sizeOnDisk(partial); ;) {
    try {
      await withinRateLimit(() => appendRest(download, partial), download)
      break
    } catch (error) {
      signal.throwIfAborted()
      const reached = await sizeOnDisk(partial)
      fruitless = reached > furthest ? 0 : fruitless + 1
      furthest = Math.max(furthest, reached)
      const passing = error instanceof ParaPanelError && 'transient' in error
      if (!passing || fruitless >= FRUITLESS_ATTEMPTS) throw error
      await sleep(250 * fruitless ** 2)
    }
  }
  if (!(await matchesChecksum(partial, file))) {
    await rm(partial)
    throw new ParaPanelError('unavailable', `${file.path} of ${id} arrived damaged: its checksum differs. Try again.`)
  }
  await rename(partial, target)
}
