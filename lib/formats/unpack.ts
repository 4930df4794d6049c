import { randomUUID } from 'node:crypto'
import { createReadStream, createWriteStream } from 'node:fs'
import { readdir, rm, stat } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { setImmediate } from 'node:timers/promises'
import { createGunzip } from 'node:zlib'
import { extract } from 'tar-stream'
import yauzl from 'yauzl'
import { ParaPanelError } from '@/core/error'
import { inMegabytes, limits } from './limits'
import { peek } from './peek'
import { errorIn } from './place'
import type { OpenPart } from './workbook'

type Bytes = AsyncIterable<Uint8Array>

/** The path of a file or folder (`-` is standard input), or an upload. A web `ReadableStream` is a `stream`. */
export type Input = string | { name: string; stream: Bytes | Iterable<Uint8Array> }

/** One plain file. `member` is its path inside the folder or archive that it came from, if any. */
export type Unpacked = { name: string; member?: string } & ({ bytes: Bytes } | { workbook: OpenPart })

interface Packed {
  name: string
  member?: string
  bytes: Bytes
  depth: number
  /** Shared by everything that comes out of one input. */
  sizes: { packed: number; unpacked: number }
}

export const inputName = (input: Input): string =>
  typeof input !== 'string' ? input.name : input === '-' ? 'standard input' : input

/** The plain files of an input, out of any folders, gzip, tar and zip. Each must be read before the next is asked for. */
export async function* unpack(input: Input): AsyncGenerator<Unpacked> {
  const name = inputName(input)
  const sizes = { packed: 0, unpacked: 0 }
  async function* open(file: string, stream: Bytes | Iterable<Uint8Array>, member?: string) {
    const counted = explained(file, stream, (size) => (sizes.packed += size))
    try {
      yield* unpackFile({ name: file, member, bytes: counted, depth: 0, sizes })
    } finally {
      await counted.return()
    }
  }
  if (typeof input !== 'string') return yield* open(name, input.stream)
  if (input === '-') return yield* open(name, process.stdin)
  const found = await stat(input).catch((error) => Promise.reject(explain(name, error)))
  if (!found.isDirectory()) return yield* open(name, createReadStream(input))
  for await (const member of filesUnder(input, '')) {
    yield* open(path.join(input, member), createReadStream(path.join(input, member)), member)
  }
}

async function* filesUnder(root: string, folder: string): AsyncGenerator<string> {
  const here = path.join(root, folder)
  const entries = await readdir(here, { withFileTypes: true }).catch((error) => Promise.reject(explain(here, error)))
  for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))) {
    const member = path.posix.join(folder, entry.name)
    if (isClutter(member)) continue
    if (entry.isDirectory()) yield* filesUnder(root, member)
    // Links to files are followed. Links to folders are not, since they can form a circle.
    else if ((await stat(path.join(root, member)).catch(() => undefined))?.isFile()) yield member
  }
}

/** What operating systems and Office leave in folders. */
const isClutter = (member: string) => /(^|\/)(\.[^./]|~\$|__MACOSX(\/|$)|(Thumbs\.db|desktop\.ini)$)/.test(member)

async function* unpackFile(file: Packed): AsyncGenerator<Unpacked> {
  if (file.depth > limits.archiveDepth) {
    throw errorIn(file.name, `archives are nested more than ${limits.archiveDepth} deep.`, 'too-large')
  }
  const { head, all: bytes } = await peek(file.bytes, 512, (chunk) => chunk.length)
  const start = Buffer.concat(head).toString('latin1', 0, 512)
  const inner = { ...file, bytes, depth: file.depth + 1 }
  if (start.startsWith('\x1f\x8b')) yield* unpackFile({ ...inner, bytes: gunzipped(file, bytes) })
  else if (/^ustar(\0| {2}\0)/.test(start.slice(257))) yield* untar(inner)
  else if (start.startsWith('PK\x03\x04')) yield* unzip(inner)
  else yield { name: file.name, member: file.member, bytes }
}

/**
 * Holds back what unpacks implausibly well, until the file turns plausible or is refused. Unpacking up to the limit
 * takes a moment, but parsing millions of empty lines on the way there takes minutes.
 */
async function* gunzipped(file: Packed, bytes: Bytes): Bytes {
  const gunzip = piped(bytes, createGunzip())
  const held: Uint8Array[] = []
  let size = 0
  for await (const chunk of metered(file, gunzip)) {
    held.push(chunk)
    checkRatio(file.name, (size += chunk.length), gunzip.bytesWritten)
    if (size <= gunzip.bytesWritten * limits.packingRatio) yield* held.splice(0)
  }
  for (const chunk of held) yield await setImmediate(chunk)
}

function piped<Target>(bytes: Bytes, target: Target): Target {
  // A failure destroys the target, and so reaches whoever reads from it.
  pipeline(Readable.from(bytes), target as NodeJS.WritableStream).catch(() => {})
  return target
}

function memberOf(archive: Packed, name: string, bytes: Bytes): Packed {
  const member = path.posix.join(archive.member ?? '', name)
  return { ...archive, name: `${archive.name}/${path.posix.normalize(name)}`, member, bytes }
}

async function* untar(archive: Packed): AsyncGenerator<Unpacked> {
  try {
    for await (const entry of piped(archive.bytes, extract())) {
      const { name, type } = entry.header
      const bytes = explained(archive.name, entry as Bytes)
      if (type !== 'file' || isClutter(name)) {
        entry.resume()
        continue
      }
      // The archive goes on only after this entry's last byte, so a reader that stops early must not close it.
      const borrowed = { [Symbol.asyncIterator]: () => ({ next: () => bytes.next() }) }
      yield* unpackFile(memberOf(archive, name, borrowed))
      while (!(await bytes.next()).done);
    }
  } catch (error) {
    throw explain(archive.name, error)
  }
}

async function* unzip(archive: Packed): AsyncGenerator<Unpacked> {
  // A zip's directory is at its end, so it cannot be read as a stream.
  const copy = path.join(tmpdir(), `parapanel-${randomUUID()}.zip`)
  let zip: yauzl.ZipFile | undefined
  try {
    await pipeline(archive.bytes, createWriteStream(copy, { flags: 'wx', mode: 0o600 }))
    zip = await yauzl.openPromise(copy, { autoClose: false, lazyEntries: true })
    const entries: yauzl.Entry[] = []
    for await (const entry of zip.eachEntry()) entries.push(entry)
    const has = (name: string) => entries.some((entry) => entry.fileName === name)
    const size = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0)
    checkUnpacked(archive, size)

    if (has('xl/workbook.xml')) {
      if (size > limits.wholeFileBytes) {
        const limit = inMegabytes(limits.wholeFileBytes)
        throw errorIn(archive.name, `the workbook unpacks to more than ${limit}. Save it as CSV.`, 'too-large')
      }
      const parts = new Map(entries.map((entry) => [entry.fileName, entry]))
      // yauzl stops at an entry that is larger than it claims to be.
      const workbook: OpenPart = async (name) => parts.get(name) && zip?.openReadStreamPromise(parts.get(name)!)
      yield { name: archive.name, member: archive.member, workbook }
    } else if (has('[Content_Types].xml') || has('META-INF/manifest.xml')) {
      throw errorIn(archive.name, 'this is an office document, but not an xlsx workbook. Save it as xlsx, CSV or text.')
    } else {
      for (const entry of entries) {
        if (entry.fileName.endsWith('/') || isClutter(entry.fileName)) continue
        if (entry.isEncrypted()) throw errorIn(archive.name, 'the archive has a password. Unpack it first.')
        const stream = await zip.openReadStreamPromise(entry)
        try {
          yield* unpackFile(memberOf(archive, entry.fileName, metered(archive, stream)))
        } finally {
          stream.destroy()
        }
      }
    }
  } catch (error) {
    throw explain(archive.name, error)
  } finally {
    zip?.close()
    await rm(copy, { force: true })
  }
}

function metered(file: Packed, bytes: Bytes): Bytes {
  return explained(file.name, bytes, (size) => checkUnpacked(file, (file.sizes.unpacked += size)))
}

function checkUnpacked({ name, sizes }: Packed, size: number): void {
  if (size > limits.unpackedBytes) {
    throw errorIn(name, `it unpacks to more than ${inMegabytes(limits.unpackedBytes)}. Split it.`, 'too-large')
  }
  checkRatio(name, size, sizes.packed)
}

function checkRatio(name: string, unpacked: number, packed: number): void {
  if (unpacked > limits.freelyUnpackedBytes && unpacked > packed * limits.packingRatio) {
    throw errorIn(name, `it unpacks to over ${limits.packingRatio} times its size, which no text does.`, 'too-large')
  }
}

async function* explained(name: string, bytes: Bytes | Iterable<Uint8Array>, onChunk?: (size: number) => void) {
  try {
    for await (const chunk of bytes) {
      onChunk?.(chunk.length)
      yield chunk
    }
  } catch (error) {
    throw explain(name, error)
  }
}

const systemCauses: Record<string, string> = {
  ENOENT: 'there is no such file.',
  ENOTDIR: 'there is no such file.',
  EACCES: 'you have no permission to read it.',
  ENOSPC: 'the disk is too full to unpack it.',
}

function explain(name: string, error: unknown): ParaPanelError {
  if (error instanceof ParaPanelError) return error
  const { code = '', message } = error as NodeJS.ErrnoException
  return errorIn(name, systemCauses[code] ?? `it is damaged or cut short (${message}).`)
}
