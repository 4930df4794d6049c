import { findOrigins } from '../text/find-origins'
import { splitSentences } from '../text/split-sentences'
import type { Provenance } from './generator'

/**
 * Guesses the origins of a text that a model wrote in one piece, from the words that sentences share.
 * A merged sentence has several origins, the halves of a split one have the same, and an invented one has none.
 */
export const alignSentences = (source: string, output: string, lang: string): Provenance =>
  alignSplit(splitSentences(source, lang), splitSentences(output, lang))

/** The same, for texts that are split already. */
export function alignSplit(sourceSentences: string[], outputSentences: string[]): Provenance {
  return { sourceSentences, outputSentences, origins: findOrigins(sourceSentences, outputSentences), estimated: true }
}
