import { baseLanguage, wordSet } from '../../text/language'
import { plainForm, plainWords } from '../../text/normalize'

export type Fault =
  'unchanged' | 'length' | 'numbers' | 'names' | 'negation' | 'question' | 'quotation' | 'repetition' | 'omission'

/** Models that were not trained to paraphrase like to summarise, and pad when they are pushed. */
const SHORTEST = 0.8
const LONGEST = 1.3

const NEGATIONS: Partial<Record<string, RegExp>> = {
  en: /\b(?:not|no|never|none|nobody|nothing|neither|without|cannot|unable)\b|n['’]t\b/gi,
  de: /(?<!\p{L})(?:nicht|nichts|nie|niemals|niemand|kein(?:e[mnrs]?)?|weder|ohne)(?!\p{L})/giu,
}
const FUNCTION_WORDS = wordSet(`that this these those which whom whose there their they them have been being were will
  would with from into onto upon than also well such very about
  dass diese dieser dieses diesem diesen eine einer eines einem einen haben hatte hatten sind waren wird werden wurde
  wurden worden sein sich auch noch`)
const NUMBER_WORD = new RegExp(
  '^(three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozen|hundred|thousand|million|billion|trillion' +
    '|drei|vier|fünf|sechs|sieben|acht|neun|zehn|elf|zwölf|hundert|tausend|milliarde)(?:s|e?n)?$',
)
const CAPITALISED_INSIDE = /(?<=[\p{L}\p{N},;)] \(?)\p{Lu}[\p{L}\p{M}\p{N}]*/gu
const ACRONYM = /(?<!\p{L})\p{Lu}{2,}/gu

const all = (text: string, pattern: RegExp | undefined): string[] => (pattern && text.match(pattern)) ?? []
const numbers = (text: string) =>
  [
    ...all(text, /\d+(?:[.,]\d+)*|\p{Sc}/gu).map((number) => number.replace(/[.,](?=\d{3}(?!\d))/g, '')),
    ...plainWords(text).flatMap((word) => NUMBER_WORD.exec(word)?.[1] ?? []),
  ]
    .sort()
    .join(' ')

/** A name may give way to a pronoun, but must not vanish or multiply. German capitalises all nouns, so only acronyms count. */
function namesDiffer(source: string, candidate: string, lang: string): boolean {
  const pattern = baseLanguage(lang) === 'de' ? ACRONYM : CAPITALISED_INSIDE
  const both = [source, candidate].map(plainWords)
  return [...all(source, pattern), ...all(candidate, pattern)].some((name) => {
    const [before, after] = both.map((words) => words.filter((word) => word === name.toLowerCase()).length)
    return after === 0 || after > before
  })
}

function repeats(text: string): number {
  const words = plainWords(text)
  const runs = words.slice(1).map((word, at) => (word === words[at] ? '' : words.slice(at, at + 3).join(' ')))
  return runs.filter((run, at) => run === '' || runs.indexOf(run) < at).length
}

/** How many words of substance `text` has that `other` lacks. The first letters of a word stand in for its stem. */
function contentLost(text: string, other: string): number {
  const stems = (of: string) =>
    new Set(plainWords(of).flatMap((word) => (word.length < 4 || FUNCTION_WORDS.has(word) ? [] : [word.slice(0, 4)])))
  const others = plainWords(other)
  return [...stems(text)].filter((stem) => !others.some((word) => word.startsWith(stem))).length
}

/** How many more words of substance a candidate brings than it drops. A synonym does both. */
export const contentGained = (source: string, candidate: string): number =>
  contentLost(candidate, source) - contentLost(source, candidate)

/** The first plain sign that a candidate is no paraphrase of its source. These are what embeddings overlook. */
export function findFault(source: string, candidate: string, lang: string): Fault | undefined {
  const differ = (measure: (text: string) => unknown) => measure(source) !== measure(candidate)
  const ratio = candidate.length / source.length
  if (!differ(plainForm)) return 'unchanged'
  if (ratio < SHORTEST || (ratio > LONGEST && candidate.length - source.length > 15)) return 'length'
  if (differ(numbers)) return 'numbers'
  if (namesDiffer(source, candidate, lang)) return 'names'
  if (differ((text) => all(text, NEGATIONS[baseLanguage(lang)]).length)) return 'negation'
  if (differ((text) => text.includes('?'))) return 'question'
  if (all(candidate, /["“”„«»]/g).length % 2 > all(source, /["“”„«»]/g).length % 2) return 'quotation'
  if (repeats(candidate) > repeats(source)) return 'repetition'
  if (contentGained(source, candidate) < 0) return 'omission'
}
