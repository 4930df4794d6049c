import type { Metric } from '@/inference/metrics/metric'
import type { RatedCriterion } from './criterion'

/**
 * Everything that an analysis reads, whether it came from a live study, an imported file or a bundle. Units are in
 * order of item and system, and raters in order of name, so that the order of a file's rows changes nothing.
 */
export interface Evaluation {
  about: About
  criteria: RatedCriterion[]
  raters: Rater[]
  units: Unit[]
  /** Columns of equal length. The first three hold positions in the lists above. */
  ratings: { criterion: Int32Array; rater: Int32Array; unit: Int32Array; score: Int32Array }
  metrics: MetricColumn[]
}

export interface About {
  title: string
  /** The language of the texts. */
  lang?: string
  /** How the ratings were read, where that matters to the results. */
  notes: string[]
  study?: {
    status: string
    fingerprint: string | null
    ratersPerItem: number
    /** The whole sample, rated yet or not. */
    sources: number
    systems: string[]
    /** Screens: the seats of all items, and how many of them are filled. */
    progress: { done: number; planned: number }
    /** Sentences on sampling and procedure, for the methods paragraph. */
    procedure: string[]
  }
}

export interface Rater {
  name: string
  /** Why their ratings do not count. */
  excluded?: string
  member?: boolean
  simulated?: boolean
}

/** A text that was judged. Several systems share one only where a `pair` says so. */
export interface Unit {
  item: string
  systems: string[]
  pair?: string
  source?: string
  output?: string
}

export interface MetricInfo {
  name: string
  label: string
  /** Unknown for a column of a user's own scores, as are the next two. */
  signature?: string
  measures?: Metric['measures']
  more?: Metric['more']
}

export interface MetricColumn extends MetricInfo {
  /** Per unit; NaN where it has no score. */
  values: Float64Array
  /** For a corpus-level metric such as BLEU: `width` counts per unit, whose sums give a system's score. */
  counts?: { width: number; values: Float64Array }
}

/** By code unit, which is the same on every machine. */
export const byName = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0)
