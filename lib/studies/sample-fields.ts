import { z } from 'zod'
import { requiredText, storableText, wholeNumber } from '@/core/fields'

/** The part of a design that says which pairs are rated. */
export const sampleFields = z.strictObject({
  size: wholeNumber(1, 1_000_000).default(100).describe('Sources to draw. A smaller data set is used whole.'),
  systems: z.array(storableText(1000)).meta({ maxItems: 2000 }).default([]).describe('None means all.'),
  complete: z.boolean().default(false).describe('Only sources that every chosen system has an output for.'),
  filters: z
    .array(
      z.strictObject({
        metric: requiredText(60),
        min: z.number().nullable().default(null),
        max: z.number().nullable().default(null),
      }),
    )
    .max(20)
    .default([]),
  stratify: z
    .strictObject({ metric: requiredText(60), bins: wholeNumber(2, 20).default(5) })
    .nullable()
    .default(null),
  where: z
    .array(
      z.strictObject({
        column: requiredText(200),
        values: z.array(storableText(1000)).min(1, 'Choose at least one value.').max(1000),
      }),
    )
    .max(20)
    .optional()
    .describe('Only outputs that have one of these values in each of these extra columns.'),
  stratifyBy: requiredText(200)
    .optional()
    .describe('An extra column, from each of whose values equally many sources are drawn.'),
})

export type Sample = z.output<typeof sampleFields>
