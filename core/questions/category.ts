import * as z from 'zod'
import { requiredText, storableText } from '../fields'

export const MOST_CHOICES = 50

export const categoryQuestion = z.strictObject({
  kind: z.literal('category'),
  question: requiredText(500),
  choices: z
    .array(z.strictObject({ label: requiredText(200), hint: storableText(300).optional() }))
    .max(MOST_CHOICES)
    .describe('The labels, in the order shown.'),
  several: z.boolean().default(false).describe('Raters may choose more than one.'),
})
export type CategoryQuestion = z.output<typeof categoryQuestion>

/** The chosen labels, in the question's order. */
export const categoryAnswer = z.array(z.string().max(200)).max(MOST_CHOICES)
