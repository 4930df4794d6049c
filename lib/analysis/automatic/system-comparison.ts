import * as z from 'zod'
import { nameField } from '@/core/fields'

export const comparisonOptions = z.object({
  baseline: nameField.optional().describe('Tests every other system against this one, by the paired bootstrap.'),
  resamples: z.int().min(0).max(10_000).default(1000).describe('For intervals and tests. 0 leaves both out.'),
})
export type ComparisonOptions = z.output<typeof comparisonOptions>

/** With fewer sources, resampling says too little to give an interval or a test. */
export const FEWEST_SOURCES = 10

const interval = z.tuple([z.number(), z.number()])

const scoreSchema = z.object({
  value: z.number(),
  n: z.int().describe('The sources that it rests on.'),
  ci: interval.nullable().describe(`The 95% percentile interval. None for fewer than ${FEWEST_SOURCES} sources.`),
  test: z
    .object({ difference: z.number(), ci: interval, n: z.int(), p: z.number(), pHolm: z.number() })
    .optional()
    .describe('This system minus the baseline, on the sources where both have the score. `p` is two-sided.'),
})
export type SystemScore = z.output<typeof scoreSchema>

const scores = z.array(scoreSchema.nullable()).describe('In the order of `metrics`.')

export const systemComparisonSchema = z
  .object({
    sources: z.int(),
    resamples: z.int(),
    baseline: z.string().optional(),
    metrics: z.array(
      z.object({ name: z.string(), label: z.string(), more: z.enum(['higher', 'lower']), signature: z.string() }),
    ),
    source: scores.describe(
      'The sources scored as if they were outputs, by the metrics for which that means something.',
    ),
    systems: z.array(z.object({ system: z.string(), scores })),
  })
  .meta({ id: 'SystemComparison' })
export type SystemComparison = z.output<typeof systemComparisonSchema>
