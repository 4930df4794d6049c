import { setImmediate } from 'node:timers/promises'
import { plainForm } from '../text/normalize'
import type { Sentence } from './collect-sentences'
import { exactSearch } from './exact-search'
import { funnelSteps } from './funnel'
import type { Match, SearchProgress } from './matches'
import type { MiningOptions } from './options'
import { vectorCount, type Vectors } from './vectors'

export interface MinedPair {
  source: string
  output: string
  sourceArticle: string
  outputArticle: string
  cosine: number
}

type SearchOptions = Pick<MiningOptions, 'threshold' | 'search'>

const MOST_FOR_EXACT = 20_000

export const searchMethod = (count: number, { search }: SearchOptions): 'exact' | 'approximate' =>
  search === 'auto' ? (count <= MOST_FOR_EXACT ? 'exact' : 'approximate') : search

/** The third step of mining: the pairs of vectors at or above the threshold, most similar first. */
export async function searchPairs(vectors: Vectors, options: SearchOptions, onProgress?: SearchProgress) {
  const breathe = async (share: number) => {
    await setImmediate()
    await onProgress?.(share)
  }
  // The index is native code, which only a large search needs to load.
  const search =
    searchMethod(vectorCount(vectors), options) === 'exact'
      ? exactSearch
      : (await import('./approximate-search')).approximateSearch
  const matches = await search(vectors, options.threshold, breathe)
  return matches.sort((a, b) => b.cosine - a.cosine || a.first - b.first || a.second - b.second)
}

/** The last step of mining: drops pairs that differ only in case, spacing or punctuation, and names the rest. */
export function keepParaphrases(matches: Match[], sentenceAt: (position: number) => Sentence, threshold: number) {
  const pairs: MinedPair[] = []
  for (const { first, second, cosine } of matches) {
    const [source, output] = [sentenceAt(first), sentenceAt(second)]
    if (plainForm(source.text) === plainForm(output.text)) continue
    pairs.push({
      source: source.text,
      output: output.text,
      sourceArticle: source.article,
      outputArticle: output.article,
      cosine,
    })
  }
  const start = { stage: 'pairs', label: `Pairs with a cosine of ${threshold} or more`, total: matches.length }
  const trivial = { stage: 'trivial', label: 'Differ only in case, spacing or punctuation' }
  return { pairs, funnel: funnelSteps('pairs', start, [{ ...trivial, removed: matches.length - pairs.length }]) }
}
