import * as z from 'zod'
import { requiredText, storableText } from '../fields'

export const textQuestion = z.strictObject({
  kind: z.literal('text'),
  question: requiredText(500),
  correction: z.boolean().default(false).describe('Raters edit the output, and the report gives TER against it.'),
  required: z.boolean().default(true),
})
export type TextQuestion = z.output<typeof textQuestion>

export const textAnswer = storableText(20_000)
