import { periodRules, type PeriodRules } from './abbreviations'

/** Where a sentence lies in its text, in UTF-16 units. */
export interface Span {
  start: number
  end: number
}

/** Final punctuation that a space follows: Latin, Arabic, Urdu, Devanagari, Armenian, Burmese, Khmer and Ethiopic. */
const SPACED_STOP = '[.!?…‼⁇⁈⁉؟۔।॥։။។៕።፧]'
/** French sets a space before its closing quotation marks. */
const CLOSER = String.raw`["'”“’‘»«›‹)\]]|[ \u00a0\u2009\u202f][»›”]`
/** `[4]`, `[a]`, `[note 2]`, `[citation needed]`, a raised number or a dagger. */
const FOOTNOTE = String.raw`\[(?:\d[\d,;–\- ]{0,20}|\p{Ll}|\p{L}{1,12} \d{1,3}|\p{Ll}{1,15} needed)\]|[⁰¹²³⁴-⁹†‡*]`
/** After a space, a number in brackets may as well be the subject of the next sentence. It is not, before a capital. */
const SPACED_FOOTNOTES = String.raw`(?: ?\[\d{1,3}\]){1,9}(?= \p{Lu}|\n)`
const EAST_ASIAN = String.raw`[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}ー]`
/** Final punctuation that needs no space after it. */
const UNSPACED_STOP = String.raw`[。｡！？][。｡！？!?]*|(?<=${EAST_ASIAN})(?:．|[!?]+(?=[”’」』）"]*${EAST_ASIAN}))|።(?=\p{L})`

/** Final punctuation with the quotes, brackets and footnote marks that follow it, or a line break. */
const CANDIDATE = new RegExp(
  [
    String.raw`(?<!${SPACED_STOP})(${SPACED_STOP}+)((?:${CLOSER})*)(?:${SPACED_FOOTNOTES}|(?:${FOOTNOTE})*)(?=\s)`,
    String.raw`(${UNSPACED_STOP})[”’」』）》】)]*("?)((?:${FOOTNOTE})*)`,
    String.raw`\r\n|[\n\r\u2028\u2029]`,
  ].join('|'),
  'gu',
)
/** What carries a sentence on after a quotation: a comma, or a Japanese particle that does not begin a longer word. */
const CARRIES_ON = /^(?:[、，,]|と(?!ころ|ても|にかく|もかく|りあえず|うとう|きどき)|って|など|[をのが])/
const NEXT_WORD = /^[\s"'„“‚‘»«›‹([¿¡–—-]*([\p{L}\p{N}'’]+|\S)(\.?)/u
const SPEECH_TAG = /^ (?:\p{Lu}[\p{L}.'’-]* ){1,3}(?:said|asked|shouted|replied|added|wrote|cried)[.,]/u
const ORDINAL = /^(?:\d{1,3}\.[-–/])?(?:\d{1,3}|[IVX]{1,5}|\d{1,2}\.\d{1,2})$/
const DOTTED_LETTERS = /^(?:\p{L}{1,2}\.)+\p{L}$|^\p{L}$/u
/** How far around a candidate we look, which keeps splitting linear in the length of the text. */
const WINDOW = 80

function periodEnds(before: string, next: string, nextIsDotted: boolean, rules: PeriodRules): boolean {
  const word = /[\p{L}\p{M}\p{N}.:,/'’–-]*$/u.exec(before)![0].replace(/^[^\p{L}\p{N}]+/u, '')
  const lower = word.toLowerCase()
  const lastPart = lower.slice(lower.lastIndexOf('-') + 1)
  // The "A" of "J. A. Smith" is an initial, not an article.
  const startsSentence = rules.starters.has(next.toLowerCase()) && !(nextIsDotted && next.length === 1)

  if (/^\s*\d{1,2}$/.test(before)) return false // the number of a list item
  if (rules.leading.has(lower) || rules.leading.has(lastPart)) return false
  if (/(?:^|[\s(])(?:z\.\s?b|d\.\s?h|v\.\s?a|z\.\s?t)$/i.test(before)) return false
  if (rules.beforeNumber.has(lower)) return !/^\d/.test(next)
  if (rules.dottedOrdinals && ORDINAL.test(word)) return startsSentence
  if (rules.trailing.has(lastPart) || DOTTED_LETTERS.test(lastPart) || /\p{L}str$/u.test(lower)) return startsSentence
  return true
}

/** Whether a stop stands inside Japanese quotation marks or brackets that close soon after it. */
const isEnclosed = (before: string, after: string): boolean =>
  /[「『（][^」』）]*$/.test(before) && /^[^「『（\n]*[」』）]/.test(after)

/** Where a sentence ends at a stop that needs no space after it, if one does. */
function unspacedEnd(text: string, match: RegExpExecArray, quoteIsOpen: boolean): number | undefined {
  const [whole, , , stop, quote, footnotes] = match
  // A straight quotation mark that closes nothing opens the next sentence.
  const end = match.index + whole.length - (quote && !quoteIsOpen ? quote.length + footnotes.length : 0)
  const after = text.slice(end, end + WINDOW)
  if (end > match.index + stop.length && CARRIES_ON.test(after)) return undefined
  return isEnclosed(text.slice(Math.max(0, end - WINDOW), end), after) ? undefined : end
}

function endsSentence(text: string, match: RegExpExecArray, start: number, rules: PeriodRules, cased: boolean) {
  const [whole, marks, closers] = match
  const before = text.slice(Math.max(start, match.index - WINDOW), match.index)
  const after = text.slice(match.index + whole.length, match.index + whole.length + WINDOW)
  if (marks === undefined) {
    // A line break ends a sentence, unless the line was only wrapped in the middle of one.
    const wrapped = /[\p{L}\p{N},] ?$/u.test(before) && /^[ \t]*\p{Ll}/u.test(after)
    return !(wrapped && cased)
  }
  const [, next = '', nextDot] = NEXT_WORD.exec(after) ?? []
  if (/^[,;:.]/.test(next)) return false
  if (cased && /^\p{Ll}+(?:['’]\p{Ll}+)?$/u.test(next)) return false
  if (closers && marks !== '.' && SPEECH_TAG.test(after)) return false
  if (/[([]$/.test(before)) return false // (!) and [...]
  return marks !== '.' || closers !== '' || periodEnds(before, next, nextDot === '.', rules)
}

/** The sentences of a text as offsets, without the spaces between them. */
export function sentenceSpans(text: string, lang: string): Span[] {
  const rules = periodRules(lang)
  // In a text without capitals, a small letter says nothing about where sentences start.
  const cased = /\p{Lu}/u.test(text)
  const spans: Span[] = []
  let start = 0
  const closeAt = (end: number) => {
    const raw = text.slice(start, end)
    const span = { start: end - raw.trimStart().length, end: start + raw.trimEnd().length }
    const previous = spans.at(-1)
    if (/[\p{L}\p{N}]/u.test(raw) || (!previous && raw.trim())) spans.push(span)
    else if (previous && raw.trim()) previous.end = span.end
    start = end
  }
  let [quotes, counted] = [0, 0]
  /** Whether a straight quotation mark is open on this line. Each character is counted once. */
  const quoteIsOpenAt = (index: number) => {
    for (; counted < index; counted++) quotes = text[counted] === '\n' ? 0 : quotes + Number(text[counted] === '"')
    return quotes % 2 === 1
  }
  for (const match of text.matchAll(CANDIDATE)) {
    if (match[3]) {
      const end = unspacedEnd(text, match, quoteIsOpenAt(match.index))
      if (end !== undefined) closeAt(end)
    } else if (endsSentence(text, match, start, rules, cased)) closeAt(match.index + match[0].length)
  }
  closeAt(text.length)
  return spans
}

/**
 * Splits a text into sentences, losing nothing but the spaces between them. A line break ends a sentence too.
 * English and German have lists of abbreviations; other languages are split by punctuation and capitals.
 */
export const splitSentences = (text: string, lang: string): string[] =>
  sentenceSpans(text, lang).map(({ start, end }) => text.slice(start, end))

const FINAL_STOP = new RegExp(
  String.raw`(?:(?!…)${SPACED_STOP}|[。｡．！？])\s?(?:${CLOSER}|[」』）]|${FOOTNOTE})*$`,
  'u',
)

/** Whether a text ends as a sentence does. An ellipsis does not count, since teasers end so. */
export const endsWithStop = (text: string): boolean => FINAL_STOP.test(text.trimEnd().slice(-WINDOW))
