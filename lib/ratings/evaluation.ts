import type { Metric } from '@/inference/metrics/metric'
import type { Scale } from '../stats/panel'

/**
 * Everything that an analysis reads, whether it came from a live study, an imported file or a bundle. Units are in
 * order of item and system, and raters in order of name, so that the order of a file's rows changes nothing.
 */
export interface Evaluation {
  about: About
  criteria: Criterion[]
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

export interface Criterion {
  name: string
  label: string
  scale: Scale
  /** Nobody stated the scale, so it runs from the lowest rating to the highest. */
  scaleInferred?: boolean
  question?: string
  /** The words of each point, from the lowest. */
  pointLabels?: string[]
  /** False if the text was rated without its source. */
  showsSource?: boolean
  /** What a higher rating means more of, such as `diversity` or `meaning`. */
  measures?: string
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
