import type { AnalysisOptions } from '../ratings/analysis-options'
import type { PublishedCriterion } from '../ratings/criterion'
import type { About, MetricInfo, Rater } from '../ratings/evaluation'
import type { Agreement, Coefficient } from '../stats/agreement'
import type { MeanComparison } from '../stats/compare-means'
import type { Spread } from '../stats/detectable-difference'
import type { Estimate, Interval } from '../stats/estimate'
import type { TieCalibration } from '../stats/pairwise-accuracy'
import type { RaterAgreement } from '../stats/rater-agreement'

/** What `parapanel analyze --json` prints, and what every page and export is made from. */
export interface Report {
  about: About
  /** Some or all of the ratings were made up by a program. */
  simulated: boolean
  /** What a reader must know before the numbers. */
  notices: Notice[]
  options: AnalysisOptions
  sample: { sources: number; units: number; systems: number; raters: number; ratings: number }
  raters: (Rater & { ratings: number })[]
  /** `n` counts the rated texts that have a score. */
  metrics: (MetricInfo & { systemScore: 'corpus' | 'mean'; n: number })[]
  /** By name, with automatic scores on the texts that were rated. */
  systems: { system: string; n: number; scores: Record<string, number | null> }[]
  criteria: CriterionReport[]
  /** The main results again, had nobody been excluded. */
  withExcluded?: Pick<CriterionReport, 'criterion' | 'agreement' | 'systems'>[]
}

export interface Notice {
  kind: 'simulated' | 'partial' | 'excluded' | 'members' | 'uneven' | 'note'
  text: string
}

export interface CriterionReport extends Omit<PublishedCriterion, 'name'> {
  criterion: string
  sample: {
    sources: number
    units: number
    raters: number
    ratings: number
    /** Sources with a text that two raters rated. */
    pairableSources: number
    ratersPerUnit: [least: number, most: number]
  }
  /** The coefficient that suits this scale best. */
  lead: Coefficient
  agreement: Agreement
  /** From the highest mean down. */
  systems: SystemMean[]
  /** The stretches of the scale that each system's `counts` stand for. */
  bins: Interval[]
  comparisons: Comparison[]
  raters: (RaterAgreement & { rater: string })[]
  raterPairs: RaterPair[]
  correlations: Correlation[]
  metricComparisons: MetricComparison[]
  replacement: Replacement | { reason: string }
  /** For planning. Null if the ratings are normalised, or no text has two. */
  spread: Spread | null
}

export interface SystemMean {
  system: string
  mean: number
  ci: Interval | null
  /** Rated texts. */
  n: number
  sources: number
  counts: number[]
  /** Its best and worst possible place, given the significant differences. Absent if it was not tested. */
  rank?: Interval
  /** Systems that share a letter do not differ significantly. */
  groups?: string[]
}

/** `a` has the higher mean. */
export type Comparison = { a: string; b: string; pHolm: number; significant: boolean } & MeanComparison

export interface RaterPair {
  a: string
  b: string
  n: number
  /** Null where both gave one and the same score throughout. */
  kappa: { plain: number; linear: number; quadratic: number } | null
}

export const correlationNames = ['pearson', 'spearman', 'kendall', 'accuracy'] as const
export type CorrelationName = (typeof correlationNames)[number]

export interface Correlation extends Record<CorrelationName, Estimate> {
  metric: string
  level: 'output' | 'system'
  n: number
  /** How pairwise accuracy was taken. With `reversed`, a lower score stands for a higher rating. */
  ties?: TieCalibration & { reversed: boolean }
}

/** `a` has the stronger correlation, by `difference`. */
export interface MetricComparison {
  statistic: 'pearson' | 'spearman'
  a: string
  b: string
  n: number
  difference: number
  p: number
  pHolm: number
  significant: boolean
}

/** Can the metrics stand in for a rater? `rater` and `metrics` both predict the mean of the other raters. */
export interface Replacement {
  n: number
  folds: number
  /** The combination against the mean of all raters. */
  combination: Estimate
  rater: Estimate
  metrics: Estimate
  difference: Estimate
  verdict: 'metrics-better' | 'rater-better' | 'undecided' | 'no-second-rater'
  /** Standardised coefficients. */
  weights: { metric: string; weight: number }[]
}
