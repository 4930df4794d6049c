import { findFault, type Fault } from '../generators/rewriting/find-fault'
import { countBleu, scoreBleu } from '../metrics/lexical/bleu'

/** Why a ready-made pair is not trained on, as the end of "left out since …". */
export const REJECTIONS = {
  facts: 'their numbers, names or negations differ',
  form: 'they differ in length, in being a question or in quotation marks, or repeat words',
  near: 'they are almost copies',
  far: 'they share too few words to be trusted',
  long: 'they are longer than a sentence usually is',
}
export type Rejection = keyof typeof REJECTIONS

/** In self-BLEU. The usual overlap of two good translations lies between. */
const OVERLAP = { least: 15, best: 35, most: 65 }
const MOST_CHARACTERS = 300

const BY_FAULT: Record<Fault, Rejection | undefined> = {
  numbers: 'facts',
  names: 'facts',
  negation: 'facts',
  length: 'form',
  question: 'form',
  quotation: 'form',
  repetition: 'form',
  unchanged: 'near',
  // Two fair wordings differ by a word of substance about as often as not.
  omission: undefined,
}

/** A model that learnt to swap straight and curly marks, or kinds of space, would seem to reword more than it does. */
export const plainlyTyped = (text: string): string =>
  text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, ' ')

/** Why a pair is unfit, or else how far it is from the overlap that teaches most. It needs no model. */
export function siftPair(original: string, paraphrase: string, lang: string): Rejection | number {
  if (Math.max(original.length, paraphrase.length) > MOST_CHARACTERS) return 'long'
  const overlap = scoreBleu(countBleu(original.toLowerCase(), [paraphrase.toLowerCase()], lang), true)
  if (overlap > OVERLAP.most) return 'near'
  if (overlap < OVERLAP.least) return 'far'
  const fault = findFault(paraphrase, original, lang)
  return (fault && BY_FAULT[fault]) ?? Math.abs(overlap - OVERLAP.best)
}
