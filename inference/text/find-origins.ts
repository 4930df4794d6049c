import { plainWords } from './normalize'

/** The share of an output sentence that its first origin must explain, and each further one. */
const FIRST_SHARE = 0.1
const FURTHER_SHARE = 0.2

// The first letters of a word stand in for its stem, in any language. Scripts without spaces go by character.
const stems = (sentence: string) =>
  new Set(plainWords(sentence.replace(/[\p{sc=Han}\p{sc=Thai}]/gu, ' $& ')).map((word) => word.slice(0, 5)))

/** For each output sentence, the source sentences that it came from, as the words that they share suggest. */
export function findOrigins(sourceSentences: string[], outputSentences: string[]): number[][] {
  const sourceStems = sourceSentences.map(stems)
  const holders = new Map<string, number[]>()
  sourceStems.forEach((held, sentence) => {
    for (const stem of held) (holders.get(stem) ?? holders.set(stem, []).get(stem)!).push(sentence)
  })
  // Long words say more than short ones, and a word that many sentences hold says little about which is meant.
  const weight = (stem: string) => stem.length / (holders.get(stem)?.length ?? 1)

  /** The first of the source sentences that hold the most weight of these stems. */
  function bestHolder(some: string[]): { best: number; explained: number } {
    const totals = new Float64Array(sourceStems.length)
    for (const stem of some) {
      const amount = weight(stem)
      for (const sentence of holders.get(stem) ?? []) totals[sentence] += amount
    }
    const explained = totals.reduce((most, total) => Math.max(most, total), 0)
    return { best: totals.indexOf(explained), explained }
  }

  return outputSentences.map((sentence) => {
    let unexplained = [...stems(sentence)]
    const whole = unexplained.reduce((sum, stem) => sum + weight(stem), 0)
    const found: number[] = []
    for (;;) {
      const { best, explained } = bestHolder(unexplained)
      if (!(explained / whole >= (found.length === 0 ? FIRST_SHARE : FURTHER_SHARE))) return found.sort((a, b) => a - b)
      found.push(best)
      unexplained = unexplained.filter((stem) => !sourceStems[best].has(stem))
    }
  })
}
