import iconv from 'iconv-lite'
import { detect } from 'jschardet'
import { refuseOtherFormats } from './other-formats'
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

/** With more to choose from, jschardet takes short Italian or Spanish texts for Cyrillic. */
const ENCODINGS = ['UTF-8', 'UTF-8-SIG', 'UTF-16', 'UTF-32', 'windows-1252']
const SAMPLE_BYTES = 4096

/** A file's text in pieces, without a byte-order mark and with every line end as `\n`. */
export async function* decode(file: string, bytes: AsyncIterable<Uint8Array>, options: DecodeOptions) {
  let held = ''
  let first = true
  for await (const piece of toText(file, refuseOtherFormats(file, bytes), options)) {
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

/** ASCII tells a detector nothing, so jschardet is shown the first line that holds more, however late it comes. */
async function* toText(file: string, bytes: AsyncGenerator<Buffer>, options: DecodeOptions) {
  let telling = options.encoding ? /^/ : /^[^]?\0|[\x80-\xff]/
  for await (const chunk of bytes) {
    const ascii = chunk.toString('latin1')
    const at = ascii.search(telling)
    telling = /[\x80-\xff]/
    if (at < 0) {
      yield ascii
      continue
    }
    const rest = await peek(bytes, SAMPLE_BYTES, (next) => next.length)
    const sample = Buffer.concat([chunk, ...rest.head]).subarray(at, at + SAMPLE_BYTES)
    // UTF-16 and UTF-32 are full of zeros, so a few characters tell, and a byte of 10 need not end their lines.
    const line = sample.subarray(0, sample.subarray(0, 4).includes(0) ? 32 : sample.indexOf('\n') + 1 || undefined)
    const read = reader(encodingOf(file, line, options))
    yield read(chunk)
    for await (const next of rest.all) yield read(next)
    yield read()
  }
}

function encodingOf(file: string, sample: Buffer, { encoding: named, onWarning }: DecodeOptions): string {
  // One stray NUL further on would pass for UTF-16 without a byte-order mark.
  const detectEncodings = sample.subarray(0, 2).includes(0) ? [...ENCODINGS, 'UTF-16LE', 'UTF-16BE'] : ENCODINGS
  const { encoding } = detect(sample, { detectEncodings })
  // These three names mean a byte-order mark, which overrules the user.
  if (encoding && /^UTF-(8-SIG|16|32)$/.test(encoding)) return encoding.replace('-SIG', '')
  if (named && !iconv.encodingExists(named)) throw errorIn(file, `the encoding ${quoted(named)} is not known.`)
  if (named) return named
  if (!encoding) throw errorIn(file, 'this is not a text file, or a damaged one. If it is text, name its encoding.')
  if (encoding === 'Windows-1252') {
    onWarning?.(`${file} is not UTF-8, and was read as Windows-1252. If its letters look wrong, name its encoding.`)
  }
  return encoding
}

/** Decodes chunk after chunk, and the remainder when given none. A U+FFFD that the file does not spell is a fault. */
function reader(encoding: string): (chunk?: Buffer) => string {
  const decoder = iconv.getDecoder(encoding as iconv.Encoding)
  let before: Buffer = Buffer.alloc(0)
  return (chunk) => {
    const text = (chunk ? decoder.write(chunk) : decoder.end()) ?? ''
    const bytes = Buffer.concat([before, chunk ?? Buffer.alloc(0)])
    before = bytes.subarray(-2)
    if (!text.includes('\ufffd') || /^utf-?(16|32)/i.test(encoding)) return text
    const allSpelled = text.split('\ufffd').length <= bytes.toString('latin1').split('\xef\xbf\xbd').length
    return allSpelled ? text : text.replaceAll('\ufffd', UNDECODABLE)
  }
}
