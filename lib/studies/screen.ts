import { z } from 'zod'
import { answerSchema, criterionSchema } from '@/core/questions/question'
import { designFields, type Design } from './design-fields'

const contextSchema = z.array(z.object({ label: z.string(), value: z.string() }))

export const shownScreenSchema = z
  .object({
    id: z.string(),
    source: z.string().nullable(),
    outputs: z.array(z.string()),
    criteria: z.array(z.string()).describe('The names of those that it asks: only comparisons of one form, or none.'),
    references: z.array(z.string()).optional(),
    context: contextSchema.optional().describe('Columns that the design shows, where all outputs have the same value.'),
    outputContext: z.array(contextSchema).optional().describe('For each output, those whose values differ.'),
    questions: z
      .array(z.record(z.string(), z.string()))
      .optional()
      .describe(
        'For each output, by criterion name: the questions that differ from the briefing’s, such as those with placeholders.',
      ),
    practice: z
      .object({ number: z.int(), of: z.int(), again: z.boolean().optional().describe('It is a further try.') })
      .optional()
      .describe('Its place among the practice screens, counted from 1. Checks and repeats carry no mark.'),
  })
  .meta({
    id: 'ShownScreen',
    description: "All that a rater's browser gets of one screen. Outputs are told apart by their place alone.",
  })
export type ShownScreen = z.output<typeof shownScreenSchema>

const [scale, category, comparison, spans, text] = criterionSchema.options

/** Without what would tell a rater how checks are made. */
const askedCriterionSchema = z.union([
  scale.omit({ measures: true }),
  category.omit({ measures: true, checkLabel: true }),
  comparison.omit({ measures: true }),
  spans.omit({ measures: true }),
  text.omit({ measures: true }),
])

export const briefingSchema = designFields
  .pick({
    title: true,
    language: true,
    translation: true,
    guidelines: true,
    highlightDifferences: true,
    consent: true,
    questionnaire: true,
    quota: true,
  })
  .extend({
    criteria: z.array(askedCriterionSchema),
    textLang: z.string(),
    placeMinutes: z.int().optional().describe('For someone from the open link: how long their place is kept.'),
  })
  .meta({ id: 'Briefing', description: "All that a rater's browser gets of the design." })
export type Briefing = z.output<typeof briefingSchema>

export function briefingOf(design: Design, textLang: string): Briefing {
  const { title, language, translation, guidelines, highlightDifferences, consent, questionnaire, quota } = design
  const criteria = design.criteria.map(({ measures, ...shown }) => {
    if (shown.kind === 'category') delete shown.checkLabel
    return shown
  })
  return {
    title,
    language,
    translation,
    guidelines,
    highlightDifferences,
    consent,
    questionnaire,
    quota,
    criteria,
    textLang,
  }
}

/** For each output of a screen in the order shown, an answer by criterion name. */
export const answersSchema = z.array(z.record(z.string(), answerSchema))
export type Answers = z.output<typeof answersSchema>
