import { plainWords } from '../text/normalize'
import { splitSentences } from '../text/split-sentences'
import type { Provenance } from './generator'

/** The share of an output sentence that its first origin must explain, and each further one. */
const FIRST_SHARE = 0.1
const FURTHER_SHARE = 0.2

// The first letters of a word stand in for its stem, in any language. Scripts without spaces go by character.
const stems = (sentence: string) =>
  new Set(plainWords(sentence.replace(/[\p{sc=Han}\p{sc=Thai}]/gu, ' $& ')).map((word) => word.slice(0, 5)))

/**
 * Guesses the origins of a text that a model wrote in one piece, from the words that sentences share.
 * A merged sentence has several origins, the halves of a split one have the same, and an invented one has none.
 */
export const alignSentences = (source: string, output: string, lang: string): Provenance =>
  alignSplit(splitSentences(source, lang), splitSentences(output, lang))

/** The same, for texts that are split already. */
export function alignSplit(sourceSentences: string[], outputSentences: string[]): Provenance {
  const sourceStems = sourceSentences.map(stems)
  // Long words say more than short ones, and a word that many sentences hold says little about which is meant.
  const weight = (stem: string) => stem.length / Math.max(1, sourceStems.filter((held) => held.has(stem)).length)
  const total = (some: string[]) => some.reduce((sum, stem) => sum + weight(stem), 0)

  const origins = outputSentences.map((sentence) => {
    let unexplained = [...stems(sentence)]
    const whole = total(unexplained)
    const found: number[] = []
    for (;;) {
      const shares = sourceStems.map((held) => total(unexplained.filter((stem) => held.has(stem))) / whole)
      const most = Math.max(...shares)
      if (!(most >= (found.length === 0 ? FIRST_SHARE : FURTHER_SHARE))) return found.sort((a, b) => a - b)
      const best = shares.indexOf(most)
      found.push(best)
      unexplained = unexplained.filter((stem) => !sourceStems[best].has(stem))
    }
  })
  return { sourceSentences, outputSentences, origins, estimated: true }
}
