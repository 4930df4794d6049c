import { z } from 'zod'

/** A statistic that does not exist for these data. The reason completes "undefined: …". */
export interface Undefined {
  reason: string
}

export type Outcome = number | Undefined

export const intervalSchema = z.tuple([z.number(), z.number()])
export type Interval = z.output<typeof intervalSchema>

export const estimateSchema = z
  .union([
    z.object({ value: z.number(), ci: intervalSchema.nullable() }),
    z.object({ value: z.null(), reason: z.string() }),
  ])
  .meta({
    id: 'Estimate',
    description: 'A statistic with its 95% interval, which is null where there is too little to resample.',
  })
export type Estimate = z.output<typeof estimateSchema>

/** How often each source is in a resample. All ones gives the sample itself. */
export type Weights = Float64Array

export const eachOnce = (sources: number): Weights => new Float64Array(sources).fill(1)

/** Sums of squares below this share of their terms are rounding error. */
export const ROUNDING = 1e-12

export const withoutInterval = (outcome: Outcome): Estimate =>
  typeof outcome === 'number' ? { value: outcome, ci: null } : { value: null, reason: outcome.reason }
