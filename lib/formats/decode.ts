/* eslint-disable no-control-regex -- Binary formats are told by their control bytes. */
import { isAscii, isUtf8 } from 'node:buffer'
import iconv from 'iconv-lite'
import { peek } from './peek'
import { errorIn, quoted } from './place'

/**
 * Stands in for bytes that are no character, so that the record around them can be refused with its line. Unicode
 * sets this code point aside for such use, whereas U+FFFD does occur in crawled text.
 */
export const UNDECODABLE = '\uffff'

export interface DecodeOptions {
  /** Such as `windows-1251`. By default UTF-8, UTF-16, UTF-32 and Windows-1252 are told apart. */
  encoding?: string
  onWarning?: (message: string) => void
}

const otherFormats: [RegExp, string][] = [
  [/^\xd0\xcf\x11\xe0/, 'an old or password-protected Office file. Save it as xlsx or CSV, without a password'],
  [/^%PDF-/, 'a PDF. Save its text as a text file'],
  [/^\{\\rtf/, 'rich text. Save it as plain text'],
  [/^(PAR1[\0-\x1f]|ARROW1\0)/, 'Parquet or Arrow. Save it as CSV or JSON Lines'],
  [
    /^(BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a)/,
    'packed with something other than gzip or zip. Unpack it',
  ],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer, not the data. Run "git lfs pull"'],
]

/** A file's text in pieces, without a byte-order mark and with every line end as `\n`. */
export async function* decode(file: string, bytes: AsyncIterable<Uint8Array>, options: DecodeOptions) {
  const { head, all } = await peek(bytes, 4096, (chunk) => chunk.length)
  const start = Buffer.concat(head).toString('latin1', 0, 4096)
  const other = otherFormats.find(([signature]) => signature.test(start))
  if (other) throw errorIn(file, `this is ${other[1]}.`)
  const encoding = wideEncoding(start) ?? (start.startsWith('\xef\xbb\xbf') ? 'utf-8' : options.encoding)
  if (!/^utf-?(16|32)/i.test(encoding ?? '') && isBinary(start)) throw errorIn(file, 'this is not a text file.')

  const isUtf8OrUnknown = !encoding || /^utf-?8$/i.test(encoding)
  const pieces = isUtf8OrUnknown ? decodeUtf8(file, all, !encoding, options) : decodeAs(file, all, encoding)
  let held = ''
  let first = true
  for await (const piece of pieces) {
    let text = held + piece
    if (first && text) [text, first] = [text.replace(/^\ufeff+/, ''), false]
    // The next piece may bring the rest of a line end or of a surrogate pair.
    held = /\r{1,2}$|[\ud800-\udbff]$/.exec(text.slice(-2))?.[0] ?? ''
    yield tidy(text.slice(0, text.length - held.length))
  }
  yield tidy(held)
}

function tidy(text: string): string {
  // Python's csv module writes \r\r\n on Windows unless it is told not to.
  const lines = text.includes('\r') ? text.replace(/\r\r\n|\r\n?/g, '\n') : text
  return lines.isWellFormed() ? lines : lines.replace(/\p{Surrogate}/gu, UNDECODABLE)
}

function wideEncoding(start: string): string | undefined {
  if (start.startsWith('\xff\xfe\0\0')) return 'utf-32le'
  if (start.startsWith('\0\0\xfe\xff')) return 'utf-32be'
  if (start.startsWith('\xff\xfe') || /^([^\0]\0){4}/.test(start)) return 'utf-16le'
  if (start.startsWith('\xfe\xff') || /^(\0[^\0]){4}/.test(start)) return 'utf-16be'
}

function isBinary(start: string): boolean {
  const controls = start.match(/[\0-\x08\x0e-\x1a]/g)?.length ?? 0
  return controls > 8 && controls > start.length / 20
}

async function* decodeAs(file: string, bytes: AsyncIterable<Uint8Array>, encoding: string) {
  if (!iconv.encodingExists(encoding)) throw errorIn(file, `the encoding ${quoted(encoding)} is not known.`)
  const decoder = iconv.getDecoder(encoding)
  for await (const chunk of bytes) yield decoder.write(Buffer.from(chunk))
  yield decoder.end() ?? ''
}

/** With `guess`, the first bytes beyond ASCII decide between UTF-8 and Windows-1252, however late they come. */
async function* decodeUtf8(file: string, bytes: AsyncIterable<Uint8Array>, guess: boolean, options: DecodeOptions) {
  let encoding = guess ? undefined : 'utf-8'
  for await (const block of wholeCharacters(bytes)) {
    if (!encoding && !isAscii(block)) {
      encoding = guessEncoding(file, block)
      if (encoding !== 'utf-8') options.onWarning?.(`${file} is not UTF-8, and was read as Windows-1252.`)
    }
    if (encoding === 'windows-1252') yield iconv.decode(block, encoding).replaceAll('\ufffd', UNDECODABLE)
    else if (isUtf8(block)) yield block.toString()
    else yield block.toString('latin1').replace(/[\x80-\xff]+/g, decodeRun)
  }
}

const isUtf8Run = (run: string) => isUtf8(Buffer.from(run, 'latin1'))
const decodeRun = (run: string) => (isUtf8Run(run) ? Buffer.from(run, 'latin1').toString() : UNDECODABLE)

function guessEncoding(file: string, block: Buffer): 'utf-8' | 'windows-1252' {
  if (isUtf8(block)) return 'utf-8'
  const runs = block.toString('latin1').match(/[\x80-\xff]+/g) ?? []
  // An encoded half of a surrogate pair is a fault of UTF-8 writers. German's ß“ is valid UTF-8 only by chance.
  const wellEncoded = runs.filter(
    (run) => (isUtf8Run(run) && run[0] !== '\xdf') || /\xed[\xa0-\xbf][\x80-\xbf]/.test(run),
  )
  if (wellEncoded.length > runs.length / 20) return 'utf-8'
  // Western words have an accent here and there. Whole words of such bytes are Cyrillic, Greek, Chinese or the like.
  if (runs.filter((run) => run.length > 3).length <= runs.length / 10) return 'windows-1252'
  throw errorIn(file, 'the text is neither Unicode nor Windows-1252. Save it as UTF-8, or name its encoding.')
}

/** Blocks that are large enough to judge, and that never end inside a UTF-8 character. */
async function* wholeCharacters(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let rest = Buffer.alloc(0)
  for await (const chunk of bytes) {
    rest = Buffer.concat([rest, chunk])
    if (rest.length < 32_768) continue
    let end = rest.length - 1
    while (end > rest.length - 4 && (rest[end] & 0xc0) === 0x80) end--
    yield rest.subarray(0, end)
    rest = rest.subarray(end)
  }
  yield rest
}
