import { limits } from './limits'
import { TOO_LONG } from './lines'
import { closingQuote, parseRecord } from './parse-record'
import { countLineBreaks } from './place'
import type { JsonRecord } from './split-json'

/** Where one record ends and the next begins. */
const SEAM = /(?<=\}[\s,]{0,20})\{\s{0,200}u?['"][\w -]{1,100}['"]\s{0,20}:/
/** How GC4's records begin. */
const CRAWLED = /(^|\})\{'url': '/
/** More than any match of `SEAM` or of a record's opening takes. */
const OVERLAP = 512

/**
 * The end of the object that starts at `start`: `open` if the text ends first, and `damaged` as soon as a string or a
 * bracket is followed by what cannot follow it. That shows a record that was cut short within a few characters.
 */
function endOfRecord(text: string, start: number): number | 'open' | 'damaged' {
  const [marks, follower] = [/['"{}[\]()]/g, /\s*(?:[:,}\])]|$)/y]
  marks.lastIndex = start
  for (let depth = 0, mark = marks.exec(text); mark; mark = marks.exec(text)) {
    if ('{[('.includes(mark[0])) {
      depth++
      continue
    }
    if (`'"`.includes(mark[0])) marks.lastIndex = closingQuote(text, marks.lastIndex, mark[0]) + 1
    else if (--depth === 0) return marks.lastIndex
    if (marks.lastIndex > text.length) return 'open'
    follower.lastIndex = marks.lastIndex
    if (!follower.test(text)) return 'damaged'
  }
  return 'open'
}

/** Whether a text begins with objects that share a line, as GC4's do. The first may be damaged, or lack its start. */
export function sharesLines(start: string): boolean {
  const end = start[0] === '{' ? endOfRecord(start, 0) : 'damaged'
  if (typeof end === 'number') return /^[ \t,]*\{\s*u?['"]/.test(start.slice(end, end + OVERLAP))
  return CRAWLED.test(start.split('\n', 1)[0])
}

/** Finds the next record after a damaged one: at a seam, or where the first key of the last whole record comes again. */
function openingLike(record: string): RegExp {
  const key = /^\{\s*(u?['"][\w -]{1,100}['"])\s*:/.exec(record)?.[1] ?? "'url'"
  return new RegExp(`${SEAM.source}|\\{\\s{0,200}${key}\\s{0,20}:`, 'g')
}

function parsed(text: string): { value: unknown } | undefined {
  try {
    return { value: parseRecord(text) }
  } catch {
    return undefined
  }
}

/**
 * JSON objects or Python literals that follow one another, with or without anything between them. Only the record at
 * hand is in memory. A damaged one is reported by its number, since all may be on one line, and reading goes on.
 */
export async function* splitSequence(pieces: AsyncIterable<string> | Iterable<string>): AsyncGenerator<JsonRecord> {
  let text = ''
  let [line, number] = [1, 0]
  let lastWhole = ''
  /** Set while the rest of a damaged record is passed over, of which `passed` characters are still in `text`. */
  let opening: RegExp | undefined
  let passed = 0
  /** A long record is looked at again only when it has doubled, which keeps the time linear. */
  let wanted = 0

  function drop(length: number): void {
    line += countLineBreaks(text.slice(0, length))
    text = text.slice(length)
  }

  function* take(isLast: boolean): Generator<JsonRecord> {
    for (wanted = 0; ;) {
      if (opening) {
        opening.lastIndex = passed
        const next = opening.exec(text)
        if (!next) {
          const length = Math.max(0, text.length - OVERLAP)
          passed = Math.max(0, passed - length)
          return drop(length)
        }
        drop(next.index)
        opening = undefined
      }
      drop(/^[\s,]*/.exec(text)![0].length)
      if (!text || /^`{1,3}\s*$/.test(text.slice(0, OVERLAP))) return
      const end = text[0] === '{' ? endOfRecord(text, 0) : 'damaged'
      const tooLong = (end === 'open' ? text.length : Number(end)) > limits.recordCharacters
      if (end === 'open' && !isLast && !tooLong)
        return void (wanted = Math.min(2 * text.length, limits.recordCharacters))
      number++
      const record = typeof end === 'number' && !tooLong && parsed(text.slice(0, end))
      if (record) {
        yield { line, ...record }
        lastWhole = text
        drop(end)
      } else {
        const cause = tooLong ? TOO_LONG : 'it is damaged or cut short.'
        yield { line, broken: `record ${number.toLocaleString('en')} cannot be read: ${cause}` }
        opening = openingLike(lastWhole || text)
        passed = 1
      }
    }
  }

  for await (const piece of pieces) if ((text += piece).length >= wanted) yield* take(false)
  yield* take(true)
}
