import { isMissingWord, parseNumber } from '../../formats/parse-number'

const MONTH =
  '(jan|januar[y]?|ene|feb|februar[y]?|févr?|mar|march|mär|märz|mrz|mars|apr|april|avr|abr|may|mai|mag|mei|jun[ei]?|juin|jul[yi]?|juil|aug|august|août|ago|sept?|september|o[ck]t|o[ck]tober|nov|november|de[cz]|de[cz]ember|déc|dic)'

/** What a spreadsheet makes of `3/5` or `3-5`. */
const DATE = new RegExp(
  `^(\\d{1,2}[-./ ]{1,2}${MONTH}\\.?([-./ ]+\\d{2,4})?|${MONTH}[-./ ]{1,2}\\d{1,4}|\\d{1,4}([-./])\\d{1,2}\\5\\d{1,4}([T ].*)?)$`,
  'iu',
)

const NUMBER = String.raw`[-+−–]?\d+(?:[.,]\d+)?`
/** Survey tools write a point with its words, as in "4 - Good", "4. Good" and "Good (4)". */
const NUMBER_FIRST = new RegExp(String.raw`^(${NUMBER})(\s*[-–—:=(]\s*|[.)]\s*|\s+)(\p{L}.*)$`, 'su')
const NUMBER_LAST = new RegExp(String.raw`^\p{L}[^\d(]*\((${NUMBER})\)$`, 'u')
const BETWEEN = String.raw`\s*(?:[,;|/&+]|\s(?:or|and|to)\s)\s*`
const NUMBERS = new RegExp(String.raw`^${NUMBER}(?:${BETWEEN}${NUMBER}|\s*-\s*\d+|\s+\d+)+$`)
/** Answers are short, and searching a long text for one would only take time. */
const MOST_CHARACTERS = 500

export const isDate = (cell: string): boolean => cell.length <= MOST_CHARACTERS && DATE.test(cell)

/** As in `4;5`, `4 or 5`, `["4", "5"]` and `4 - Good, 5 - Excellent`. */
export function holdsSeveral(cell: string): boolean {
  if (cell.length > MOST_CHARACTERS) return false
  if (/^\[.+,.+\]$/s.test(cell) || (cell.length < 40 && NUMBERS.test(cell) && Number.isNaN(parseNumber(cell))))
    return true
  const [, , mark, words] = NUMBER_FIRST.exec(cell) ?? []
  if (!words) return false
  // A number among the words is another choice if it is written like the first, or ends the cell.
  const later = [...words.matchAll(/[,;|/\n]\s*[-−]?\d+\s*(.?)/gs)].map(([, next]) => next)
  return (
    later.some((next) => next === '' || next === mark.trim() || !mark.trim()) ||
    (!mark.trim() && /^(or|and|to) \d/.test(words))
  )
}

/** The score that a cell holds, with or without its words. NaN if it holds none, or more than one. */
export function scoreIn(cell: string): number {
  const plain = parseNumber(cell)
  if (!Number.isNaN(plain) || cell.length > MOST_CHARACTERS || isDate(cell) || holdsSeveral(cell)) return plain
  return parseNumber((NUMBER_FIRST.exec(cell) ?? NUMBER_LAST.exec(cell))?.[1] ?? '')
}

/** Words count as the same answer whatever their case and spacing. */
export const foldedWords = (cell: string): string => cell.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim()

/** Tells whether a cell is one of the user's codes for no rating. `99` also finds `99.0` and `99 - No idea`. */
export function missingTest(codes: string[] = []): (cell: string) => boolean {
  if (codes.length === 0) return () => false
  // "98,99" is two codes, but "No, thanks" is one.
  const all = codes.flatMap((code) => (/^[-\d.]+(,\s*[-\d.]+)+$/.test(code) ? code.split(/,\s*/) : [code]))
  const [words, numbers] = [new Set(all.map(foldedWords)), all.map(parseNumber).filter(Number.isFinite)]
  return (cell) => words.has(foldedWords(cell)) || numbers.includes(scoreIn(cell))
}

export interface WordOptions {
  /** The words of a scale's points, from the lowest. Those of every criterion that is not named are under the empty name. */
  labels?: Map<string, string[]>
  /** Values that mean no rating. */
  missing?: string[]
}

/**
 * Tells what a column's first cells are. The majority decides, so that a column of scores with one slip is still read,
 * and refused at that slip.
 */
export function contentTest({ labels, missing }: WordOptions): (cells: string[]) => 'scores' | 'words' | 'nothing' {
  const known = new Set([...(labels?.values() ?? [])].flat().map(foldedWords))
  const isMissing = missingTest(missing)
  const isScore = (cell: string) => Math.abs(scoreIn(cell)) <= 1e6 || known.has(foldedWords(cell))
  return (cells) => {
    const given = cells.filter((cell) => cell && !isMissing(cell) && (isScore(cell) || !isMissingWord(cell)))
    if (given.length === 0) return 'nothing'
    return given.filter(isScore).length >= given.length / 2 ? 'scores' : 'words'
  }
}
