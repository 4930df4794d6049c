import type { z } from 'zod'
import type { Models } from '../models/models'

export interface TextPair {
  source: string
  output: string
  /** What people wrote for this source. Only a metric with `usesReferences` is given them. */
  references?: string[]
  /** The other systems' outputs for this source, one for each system. Only a metric that `usesRivals` is given them. */
  rivals?: string[]
}

/** What a metric found in one pair. Without counts there is no score, and the note says why. */
export type Finding = { counts: number[]; note?: string; detail?: unknown } | { counts: null; note: string }

export interface MetricContext<Options> {
  /** A BCP 47 language tag, such as `en` or `de`. */
  lang: string
  options: Options
  models: Models
  /** How many references each pair has, where that is known beforehand. Only signatures use it. */
  referenceCount?: number | 'var'
  /** Stops the requests to a service. `models` stop by themselves. */
  signal?: AbortSignal
  /** Hears what the signature does not say, such as that a chat model refused a parameter. It may hear it often. */
  onNotice?(notice: string): void
}

export type OptionTraits = Partial<Pick<Metric, 'label' | 'description' | 'more' | 'range'>>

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
  /** It compares with a pair's references, so a stored score holds only for the same references. */
  usesReferences?: boolean
  /** With these options it compares with a pair's rivals, so a stored score holds only for the same rivals. */
  usesRivals?(options: Options): boolean
  /** Where options change what its numbers mean. `checkRequest` gives the metric with these in place. */
  traits?(options: Options): OptionTraits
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
