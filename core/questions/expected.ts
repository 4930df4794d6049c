import * as z from 'zod'
import { requiredText } from '../fields'

const point = z.number().min(-1000).max(1000)

/** The answers that a practice screen or an attention check accepts. Each kind of question reads its own fields. */
export const expectedAnswer = z.strictObject({
  min: point.optional().describe('Of a scale: the lowest rating.'),
  max: point.optional().describe('Of a scale: the highest rating.'),
  labels: z.array(requiredText(200)).max(50).optional().describe('Of a category: one of these is chosen.'),
  place: z
    .enum(['best', 'worst', 'tied'])
    .optional()
    .describe('Of a comparison: the output beats all others, loses to them all, or ties with them all.'),
  errors: z.boolean().optional().describe('Of spans: whether anything is marked.'),
  words: requiredText(200)
    .optional()
    .describe('Of spans: words that a mark touches. Of a text: words that the answer holds.'),
  changed: z.boolean().optional().describe('Of a correction: whether it differs from the output.'),
})
export type ExpectedAnswer = z.output<typeof expectedAnswer>
