import { z } from 'zod'
import { spanSchema } from '@/core/questions/spans'
import { adjudicationSummarySchema } from '../adjudication/summary-fields'
import { peopleSchema } from '../pay/people'
import type { RatedCriterion } from './criterion'
import { historySchema } from './history'

/**
 * Everything that an analysis reads, whether it came from a live study, an imported file or a bundle. Units are in
 * order of item and system, and raters in order of name, so that the order of a file's rows changes nothing.
 */
export interface Evaluation {
  about: About
  criteria: RatedCriterion[]
  raters: Rater[]
  units: Unit[]
  ratings: Ratings
  metrics: MetricColumn[]
  /** Texts that have scores but no rating. Together with `units`, they are all that the ratings stand for. */
  pool?: Pool
}

/** One row per criterion, rater and unit, and in a comparison per screen too. The columns are equally long. */
export interface Ratings {
  /** This and the next two hold positions in the evaluation's lists. */
  criterion: Int32Array
  rater: Int32Array
  unit: Int32Array
  /** A scale's rating, a comparison's rank, or the penalty of spans. NaN for other kinds, and for a missing rank. */
  score: Float64Array
  /** What a row says besides its number. A scale has nothing here. */
  detail: (Detail | undefined)[]
}

/** A mark as it was rated. An error that was given no place has `start` and `end` of 0. */
export const ratedSpanSchema = z.object({ ...spanSchema.shape, weight: z.number() })
export type RatedSpan = z.output<typeof ratedSpanSchema>

export interface Detail {
  /** Of a category: the chosen labels. */
  labels?: string[]
  /** Of spans: the marks, which are none for a text without errors. */
  spans?: RatedSpan[]
  /** Of a text question. */
  text?: string
  /** Of a comparison: rows with the same criterion, rater, item and screen are one answer. */
  screen?: string
  /** Of a comparison: the output's place on that screen, from 0, if it is known. */
  position?: number
}

/** Its columns have the names of the evaluation's, though not all need be there. Its units have no texts. */
export interface Pool {
  units: Unit[]
  metrics: MetricColumn[]
}

const sentences = z.array(z.string())

const setupSchema = z
  .object({
    sampling: sentences,
    screens: sentences,
    training: sentences,
    checks: sentences,
    guidelines: z.string(),
    consent: z.string(),
    questionnaire: z.array(z.string()).describe('The questions, without anyone’s answers.'),
    quota: z.int().nullable(),
    leaseMinutes: z.int(),
  })
  .describe('For the datasheet: the sentences of the procedure by topic, and what else it asks of the design.')

const repeatsSchema = z
  .array(z.object({ criterion: z.string(), pairs: z.int(), same: z.int(), distance: z.number() }))
  .describe('Answers with a hidden repeat: how many were the same again, and their mean distance from 0 to 1.')

export const aboutSchema = z
  .object({
    title: z.string(),
    lang: z.string().optional().describe('The language of the texts.'),
    notes: z.array(z.string()).describe('How the ratings were read, where that matters to the results.'),
    reading: z.array(z.string()).optional().describe('Which column of an imported file was what, and what it held.'),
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
        setup: setupSchema.optional(),
        people: peopleSchema.optional(),
        repeats: repeatsSchema.optional(),
        adjudication: adjudicationSummarySchema.optional(),
        ...historySchema.shape,
        sampling: z
          .enum(['random', 'weighted', 'unknown'])
          .optional()
          .describe('Whether sources had equal chances, unequal ones that are known, or unequal ones that are not.'),
        assist: z.array(z.string()).optional().describe('The assisting scores that were named before the launch.'),
        rounds: z
          .object({
            planned: z.int(),
            finished: z.int(),
            criterion: z.string(),
            comparisons: z
              .array(z.tuple([z.string(), z.string()]))
              .optional()
              .describe('Absent for all pairs of systems.'),
            dropSettled: z.boolean(),
            seats: z.array(z.int()).describe('Per planned round, the ratings that one system takes on one criterion.'),
          })
          .optional(),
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
  references: z.array(z.string()).optional(),
  columns: z.record(z.string(), z.string()).optional().describe('The researcher’s further columns, by name.'),
  chance: z.number().optional().describe('Its source’s chance of being drawn, where the chances were unequal.'),
  round: z
    .int()
    .optional()
    .describe('The round in which its source was opened, from 1. Each extension is a further round.'),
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
  /** Per unit, for a judge that answers in words. Its `values` are NaN. */
  words?: (string | undefined)[]
  /** For a corpus-level metric such as BLEU: `width` counts per unit, whose sums give a system's score. */
  counts?: { width: number; values: Float64Array }
}

/** By code unit, which is the same on every machine. */
export const byName = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0)
