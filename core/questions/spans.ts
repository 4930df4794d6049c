import * as z from 'zod'
import { requiredText } from '../fields'

/** The weights of MQM (Freitag et al. 2021). */
export const usualSeverities = [
  { label: 'minor', weight: 1 },
  { label: 'major', weight: 5 },
]

export const spansQuestion = z.strictObject({
  kind: z.literal('spans'),
  question: requiredText(500),
  severities: z
    .array(z.strictObject({ label: requiredText(60), weight: z.number().min(0).max(1000) }))
    .max(10)
    .default(usualSeverities)
    .describe('A text’s penalty is the sum of its marks’ weights.'),
  categories: z.array(requiredText(200)).max(100).default([]).describe('Kinds of error that a mark may be given.'),
  omissions: z.boolean().default(true).describe('Raters may mark what is missing in the source.'),
})
export type SpansQuestion = z.output<typeof spansQuestion>

export const spanSchema = z.strictObject({
  side: z.enum(['output', 'source']).default('output').describe('A mark in the source is an omission.'),
  start: z.int().min(0).describe('In code points, from 0.'),
  end: z.int().min(0).describe('The first code point after the mark.'),
  severity: z.string().max(60),
  category: z.string().max(200).optional(),
})
export type Span = z.output<typeof spanSchema>

/** An empty list says that the text has no errors. */
export const spansAnswer = z.array(spanSchema).max(200)
