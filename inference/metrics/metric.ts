import type { z } from 'zod'
import type { Models } from '../models/models'

export interface TextPair {
  source: string
  output: string
}

/** What a metric found in one pair. Without counts there is no score, and the note says why. */
export type Finding = { counts: number[]; note?: string; detail?: unknown } | { counts: null; note: string }

export interface MetricContext<Options> {
  /** A BCP 47 language tag, such as `en` or `de`. */
  lang: string
  options: Options
  models: Models
  /** Stops the requests to a service. `models` stop by themselves. */
  signal?: AbortSignal
  /** Hears what the signature does not say, such as that a chat model refused a parameter. It may hear it often. */
  onNotice?(notice: string): void
}

export interface Metric<Options = Record<string, unknown>> {
  name: string
  label: string
  /** One sentence for a form or a tooltip. */
  description: string
  measures: 'diversity' | 'meaning' | 'coherence' | 'fluency' | 'quality'
  /** The direction that means more of what it measures: a lower self-BLEU is more diversity. */
  more: 'higher' | 'lower'
  /** `null` is an open end. */
  range: [number | null, number | null]
  /** What it needs besides the texts. A metric that needs nothing runs anywhere at once. */
  needs: 'nothing' | 'model' | 'service'
  /** Every option has a default, so `{}` is valid. */
  options: z.ZodType<Options>
  /** Name, version, options and model revision: the cache key, and what a paper cites. */
  signature(context: MetricContext<Options>): Promise<string>
  /** One finding per pair, in order. */
  count(pairs: TextPair[], context: MetricContext<Options>): Promise<Finding[]>
  /** The score of one pair. */
  pairScore(counts: number[]): number
  /** The score of a system, from the counts of its pairs, of which there is at least one. */
  systemScore(counts: number[][]): number
}
