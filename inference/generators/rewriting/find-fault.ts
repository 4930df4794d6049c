import { baseLanguage } from '../../text/language'
import { plainForm, plainWords } from '../../text/normalize'

export type Fault = 'unchanged' | 'length' | 'numbers' | 'names' | 'negation' | 'question' | 'quotation' | 'repetition'

/** Models that were not trained to paraphrase like to summarise, and pad when they are pushed. */
const SHORTEST = 0.8
const LONGEST = 1.3

const NEGATIONS: Partial<Record<string, RegExp>> = {
  en: /\b(?:not|no|never|none|nobody|nothing|neither|without|cannot|unable)\b|n['’]t\b/gi,
  de: /(?<!\p{L})(?:nicht|nichts|nie|niemals|niemand|kein(?:e[mnrs]?)?|weder|ohne)(?!\p{L})/giu,
}
const CAPITALISED_INSIDE = /(?<=[\p{L}\p{N},;)] \(?)\p{Lu}[\p{L}\p{M}]*/gu
const ACRONYM = /(?<!\p{L})\p{Lu}{2,}/gu

const all = (text: string, pattern: RegExp | undefined): string[] => (pattern && text.match(pattern)) ?? []
const numbers = (text: string) =>
  all(text, /\d+(?:[.,]\d+)*|[\p{Sc}]/gu)
    .map((number) => number.replace(/[.,](?=\d{3}(?!\d))/g, ''))
    .sort()
    .join(' ')

/** Whether `other` lacks a name that `text` has. German capitalises every noun, so there only acronyms count. */
function lacksName(text: string, other: string, lang: string): boolean {
  const words = new Set(plainWords(other))
  return all(text, baseLanguage(lang) === 'de' ? ACRONYM : CAPITALISED_INSIDE).some(
    (name) => !words.has(name.toLowerCase()),
  )
}

function repeats(text: string): number {
  const words = plainWords(text)
  const runs = words.slice(1).map((word, at) => (word === words[at] ? '' : words.slice(at, at + 3).join(' ')))
  return runs.filter((run, at) => run === '' || runs.indexOf(run) < at).length
}

/** The first plain sign that a candidate is no paraphrase of its source. These are what embeddings overlook. */
export function findFault(source: string, candidate: string, lang: string): Fault | undefined {
  const differ = (measure: (text: string) => unknown) => measure(source) !== measure(candidate)
  const ratio = candidate.length / source.length
  if (!differ(plainForm)) return 'unchanged'
  if (ratio < SHORTEST || (ratio > LONGEST && candidate.length - source.length > 15)) return 'length'
  if (differ(numbers)) return 'numbers'
  if (lacksName(source, candidate, lang) || lacksName(candidate, source, lang)) {
    return 'names'
  }
  if (differ((text) => all(text, NEGATIONS[baseLanguage(lang)]).length)) return 'negation'
  if (differ((text) => text.includes('?'))) return 'question'
  if (all(candidate, /["“”„«»]/g).length % 2 > all(source, /["“”„«»]/g).length % 2) return 'quotation'
  if (repeats(candidate) > repeats(source)) return 'repetition'
}
