import { z } from 'zod'
import { answerSchema, criterionSchema } from '@/core/questions/question'
import type { Design } from './design'
import { designFields } from './design-fields'

export const shownScreenSchema = z
  .object({
    id: z.string(),
    source: z.string().nullable(),
    outputs: z.array(z.string()),
    practice: z
      .object({ number: z.int(), of: z.int() })
      .optional()
      .describe('Its place among the practice screens, counted from 1. Checks and repeats carry no mark.'),
  })
  .meta({
    id: 'ShownScreen',
    description: "All that a rater's browser gets of one screen. Outputs are told apart by their place alone.",
  })
export type ShownScreen = z.output<typeof shownScreenSchema>

export const briefingSchema = designFields
  .pick({
    title: true,
    language: true,
    guidelines: true,
    highlightDifferences: true,
    consent: true,
    questionnaire: true,
    quota: true,
  })
  .extend({
    criteria: z.array(z.union(criterionSchema.options.map((kind) => kind.omit({ measures: true })))),
    textLang: z.string(),
  })
  .meta({ id: 'Briefing', description: "All that a rater's browser gets of the design." })
export type Briefing = z.output<typeof briefingSchema>

export function briefingOf(design: Design, textLang: string): Briefing {
  const { title, language, guidelines, highlightDifferences, consent, questionnaire, quota } = design
  const criteria = design.criteria.map(({ measures, ...shown }) => shown)
  return { title, language, guidelines, highlightDifferences, consent, questionnaire, quota, criteria, textLang }
}

/** For each output of a screen in the order shown, an answer by criterion name. */
export const answersSchema = z.array(z.record(z.string(), answerSchema))
export type Answers = z.output<typeof answersSchema>
