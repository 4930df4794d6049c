import { z } from 'zod'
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

export const aboutSchema = z
  .object({
    title: z.string(),
    lang: z.string().optional().describe('The language of the texts.'),
    notes: z.array(z.string()).describe('How the ratings were read, where that matters to the results.'),
    study: z
      .object({
        status: z.string(),
        fingerprint: z.string().nullable(),
        ratersPerItem: z.int(),
        sources: z.int().describe('The whole sample, rated yet or not.'),
        systems: z.array(z.string()),
        progress: z
          .object({ done: z.int(), planned: z.int() })
          .describe('Screens: the seats of all items, and how many of them are filled.'),
        procedure: z.array(z.string()).describe('Sentences on sampling and procedure, for the methods paragraph.'),
      })
      .optional(),
  })
  .meta({ id: 'About' })
export type About = z.output<typeof aboutSchema>

export const raterSchema = z.object({
  name: z.string(),
  excluded: z.string().optional().describe('Why their ratings do not count.'),
  member: z.boolean().optional(),
  simulated: z.boolean().optional(),
})
export type Rater = z.output<typeof raterSchema>

/** A text that was judged. Several systems share one only where a `pair` says so. */
export const unitSchema = z.object({
  item: z.string(),
  systems: z.array(z.string()),
  pair: z.string().optional(),
  source: z.string().optional(),
  output: z.string().optional(),
})
export type Unit = z.output<typeof unitSchema>

export const metricInfoSchema = z.object({
  name: z.string(),
  label: z.string(),
  signature: z.string().optional().describe("Unknown for a column of a user's own scores, as are the next two."),
  measures: z.enum(['diversity', 'meaning', 'coherence', 'fluency', 'quality']).optional(),
  more: z.enum(['higher', 'lower']).optional(),
})
export type MetricInfo = z.output<typeof metricInfoSchema>

export interface MetricColumn extends MetricInfo {
  /** Per unit; NaN where it has no score. */
  values: Float64Array
  /** For a corpus-level metric such as BLEU: `width` counts per unit, whose sums give a system's score. */
  counts?: { width: number; values: Float64Array }
}

/** By code unit, which is the same on every machine. */
export const byName = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0)
