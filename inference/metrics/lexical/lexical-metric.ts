import { z } from 'zod'
import { formatSignature, type SignatureValue } from '../../signature'
import type { ListedMetric } from '../listed-metric'
import type { Finding, Metric, TextPair } from '../metric'
import { meanScore, sumCounts } from '../system-score'

interface Definition extends Pick<Metric, 'name' | 'label' | 'description' | 'more' | 'range' | 'pairScore'> {
  /** The fixed settings that a signature cites. */
  settings: Record<string, SignatureValue>
  countPair(pair: TextPair): Finding
  /** The score of summed counts, for a corpus-level metric. Without it, a system's score is its pairs' mean. */
  corpusScore?(counts: number[]): number
}

/** A measure of how far the wording moved, which needs nothing but the two texts. */
export function lexicalMetric({ settings, countPair, corpusScore, ...rest }: Definition): ListedMetric {
  return {
    ...rest,
    measures: 'diversity',
    needs: 'nothing',
    pooled: corpusScore !== undefined,
    options: z.strictObject({}),
    signature: async () => formatSignature(rest.name, 1, settings),
    count: async (pairs) => pairs.map(countPair),
    systemScore: corpusScore ? (counts) => corpusScore(sumCounts(counts)) : meanScore(rest.pairScore),
  }
}
