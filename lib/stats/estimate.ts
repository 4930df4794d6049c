/** A statistic that does not exist for these data. The reason completes "undefined: …". */
export interface Undefined {
  reason: string
}

export type Outcome = number | Undefined

export type Interval = [low: number, high: number]

/** A statistic with its 95% interval, which is null where there is too little to resample. */
export type Estimate = { value: number; ci: Interval | null } | { value: null; reason: string }

/** How often each source is in a resample. All ones gives the sample itself. */
export type Weights = Float64Array

export const eachOnce = (sources: number): Weights => new Float64Array(sources).fill(1)

/** Sums of squares below this share of their terms are rounding error. */
export const ROUNDING = 1e-12

export const withoutInterval = (outcome: Outcome): Estimate =>
  typeof outcome === 'number' ? { value: outcome, ci: null } : { value: null, reason: outcome.reason }
