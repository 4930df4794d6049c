import { seededRandom } from '@/core/random'
import type { TwoTexts } from '../../../models/models'
import { splitSentences } from '../../../text/split-sentences'

export const neighboursOf = (sentences: string[]): TwoTexts[] =>
  sentences.slice(1).map((sentence, i) => [sentences[i], sentence])

export interface Neighbours {
  /** In their true order. */
  pair: TwoTexts
  /** Which text they are from, counted from 0. */
  text: number
}

/** A uniform sample of a corpus's distinct neighbouring sentences, in memory that depends on `count` alone. */
export async function sampleNeighbours(
  texts: AsyncIterable<string> | Iterable<string>,
  { lang, count, seed }: { lang: string; count: number; seed: number },
): Promise<Neighbours[]> {
  // A pair's rank depends on nothing but its words, so a repeated pair has one chance.
  let kept = new Map<number, Neighbours>()
  const lowest = () => [...kept].sort(([a], [b]) => a - b).slice(0, count)
  let text = 0
  for await (const content of texts) {
    for (const pair of neighboursOf(splitSentences(content, lang))) {
      if (pair[0] !== pair[1]) kept.set(seededRandom(seed, ...pair)(), { pair, text })
    }
    if (kept.size > 2 * count) kept = new Map(lowest())
    text++
  }
  return lowest().map(([, neighbours]) => neighbours)
}
