import { z } from 'zod'
import { serviceSchema } from './pay-settings'
import { usualTimeSchema } from './reckon'

export const sumSchema = z.object({ people: z.int(), amount: z.int() })
export type Sum = z.output<typeof sumSchema>

export const paySummarySchema = z
  .object({
    service: serviceSchema,
    currency: z.string().regex(/^[A-Z]{3}$/),
    digits: z.int().min(0).max(4).describe('The decimal places of the minor unit, in which all amounts are given.'),
    reward: z.int(),
    hourly: z.int().nullable().describe('The reward for an hour, at the median total time.'),
    hourlyActive: z.int().nullable().describe('The same at the median active time.'),
    rewards: sumSchema,
    topUps: sumSchema.describe('Bonuses for those who completed.'),
    hourlyWithTopUps: z.int().nullable().describe('The median of what they got for an hour of their total time.'),
    forTime: sumSchema.describe('Bonuses for those who did not complete.'),
    due: z.int().describe('What no payment holds yet.'),
  })
  .meta({ id: 'PaySummary' })
export type PaySummary = z.output<typeof paySummarySchema>

/** What a report says of a study's participants. It names nobody, and counts no simulated rater. */
export const peopleSchema = z
  .object({
    byOpenLink: z.int(),
    byPersonalLink: z.int().describe('Those who took up their invitation.'),
    outcomes: z.object({
      completed: z.int(),
      working: z.int(),
      left: z.int(),
      screenedOut: z.int(),
      turnedAway: z.int(),
    }),
    period: z
      .tuple([z.string(), z.string()])
      .optional()
      .describe('The days of the first start and the last end, in UTC.'),
    usualTime: usualTimeSchema.optional().describe('The medians of those who completed.'),
    pay: paySummarySchema.optional(),
  })
  .meta({ id: 'People' })
export type People = z.output<typeof peopleSchema>
