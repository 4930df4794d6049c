import { z } from 'zod'

/** In minor units. The limit keeps a rate times any number of seconds exact. */
const amount = z
  .int('Give a whole number of minor units, such as 150 for 1.50.')
  .min(0, 'An amount cannot be negative.')
  .max(100_000_000, 'This amount is too large.')

export const serviceSchema = z.enum(['prolific', 'mturk', 'other'])
export type Service = z.output<typeof serviceSchema>

export const paySettingsSchema = z
  .object({
    service: serviceSchema.default('other').describe('Where raters are paid, which decides the form of the lists.'),
    currency: z
      .string()
      .max(3)
      .refine((code) => Intl.supportedValuesOf('currency').includes(code), 'Give a currency’s code, such as GBP.'),
    reward: amount.describe('For completing the study. Like all amounts it is in minor units: 150 is 1.50.'),
    hourlyRate: amount.nullable().default(null).describe('Bonuses top the reward up to this much an hour.'),
    basis: z
      .enum(['median', 'total', 'active'])
      .default('median')
      .describe('The time that a top-up pays for: the median total time, or each person’s own total or active time.'),
    payScreenedOut: z.boolean().default(true).describe('Pays those who were screened out for their time.'),
    payLeft: z.boolean().default(true).describe('Pays those who left for their time.'),
    payExcluded: z.boolean().default(true).describe('Pays raters whose ratings a researcher has excluded.'),
  })
  .meta({ id: 'PaySettings' })
export type PaySettings = z.output<typeof paySettingsSchema>

export const readPay = (stored: unknown): PaySettings | null => paySettingsSchema.nullable().parse(stored)
