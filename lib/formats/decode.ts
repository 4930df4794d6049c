import iconv from 'iconv-lite'
import { chardet } from 'jschardet'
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

const SAMPLE_BYTES = 2 ** 20

/** With more encodings to choose from, short Italian or Spanish texts are taken for Cyrillic. */
const detection = {
  maxBytes: SAMPLE_BYTES,
  includeEncodings: ['ascii', 'utf-8', 'utf-8-sig', 'utf-16', 'utf-32', 'cp1252'],
}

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

async function* toText(file: string, bytes: AsyncGenerator<Buffer>, { encoding: named, onWarning }: DecodeOptions) {
  if (named && !iconv.encodingExists(named)) throw errorIn(file, `the encoding ${quoted(named)} is not known.`)
  const { head, all } = await peek(bytes, SAMPLE_BYTES, (chunk) => chunk.length)
  const found = named ?? chardet.detect(Buffer.concat(head), detection).encoding ?? ''
  if (!named && found === 'Windows-1252')
    onWarning?.(`${file} is not UTF-8, and was read as Windows-1252. If its letters look wrong, name its encoding.`)
  // The detector's other answers, such as "ascii" and "UTF-8-SIG", are all UTF-8.
  const read = reader(named || /^(UTF-16|UTF-32|Windows)/.test(found) ? found : 'utf-8')
  for await (const chunk of all) yield read(chunk)
  yield read()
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
