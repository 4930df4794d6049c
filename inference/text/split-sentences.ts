import { periodRules, type PeriodRules } from './abbreviations'

/** Where a sentence lies in its text, in UTF-16 units. */
export interface Span {
  start: number
  end: number
}

// Final punctuation with the quotes and brackets that close after it, or a line break.
const CANDIDATE = /(?<![.!?…؟।])([.!?…؟।]+)(["'”“’‘»«›‹)\]]*)(?=\s)|[。！？]+[”’」』）]*|\r\n|[\n\r\u2028\u2029]/gu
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

function endsSentence(text: string, match: RegExpExecArray, start: number, rules: PeriodRules, cased: boolean) {
  const [whole, marks, closers] = match
  const before = text.slice(Math.max(start, match.index - WINDOW), match.index)
  const after = text.slice(match.index + whole.length, match.index + whole.length + WINDOW)
  if (marks === undefined) {
    // A line break ends a sentence, unless the line was only wrapped in the middle of one.
    const wrapped = whole.trim() === '' && /[\p{L}\p{N},] ?$/u.test(before) && /^[ \t]*\p{Ll}/u.test(after)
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
  for (const match of text.matchAll(CANDIDATE)) {
    if (endsSentence(text, match, start, rules, cased)) closeAt(match.index + match[0].length)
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
