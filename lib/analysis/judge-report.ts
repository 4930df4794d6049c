import { z } from 'zod'
import { intervalSchema } from '../stats/estimate'

const leaningSchema = z
  .object({ value: z.number(), ci: intervalSchema.nullable(), significant: z.boolean() })
  .meta({ id: 'Leaning', description: 'How far a judge departs from the raters, with a 95% interval over sources.' })
export type Leaning = z.output<typeof leaningSchema>

const biasSchema = z
  .object({
    measure: z
      .enum(['points', 'wins', 'agreement'])
      .describe(
        'On a scale, the judge’s answer less the raters’ mean. In a comparison, the share of wins that it gives a text less the share that they give. For categories, how often it agrees with a rater less how often another rater does.',
      ),
    overall: leaningSchema.optional().describe('Absent for a comparison, where it is zero by nature.'),
    systems: z
      .array(leaningSchema.extend({ system: z.string(), n: z.int() }))
      .describe('Beyond `overall`, from the highest down. `significant` has Holm’s correction.'),
    length: leaningSchema
      .optional()
      .describe(
        'On the longer half of the outputs less on the shorter half, by characters. In a comparison, on the longer text of a pair. Absent without texts of different lengths.',
      ),
  })
  .meta({ id: 'JudgeBias' })
export type JudgeBias = z.output<typeof biasSchema>

export const judgeReportSchema = z
  .object({
    judge: z.string(),
    epsilon: z.number(),
    winningRate: z.number().nullable().describe('The share of the tested raters whom the judge beats.'),
    advantage: z.number().nullable().describe('How often it fits the others at least as well as a rater does.'),
    passes: z.boolean().nullable().describe('The winning rate is a half or more.'),
    reason: z.string().optional().describe('Why the test could not be run. The three before it are then null.'),
    n: z.int().describe('Texts, or pairs in a comparison, with the judge’s answer and two raters or more.'),
    raters: z.array(
      z.object({ rater: z.string(), n: z.int(), advantage: z.number(), p: z.number(), beaten: z.boolean() }),
    ),
    untested: z.int().describe('Raters with fewer than 30 of them.'),
    strays: z.int().describe('Answers that are no label, or lie outside the scale. They count as they are.'),
    namedFor: z.string().optional().describe('The judge’s name holds that of this other criterion.'),
    bias: biasSchema.optional(),
  })
  .meta({ id: 'Judge', description: 'The alt-test of Calderon, Reichart and Dror (2025).' })
export type JudgeReport = z.output<typeof judgeReportSchema>

/** What a criterion of any kind has. */
export const judgesField = {
  judges: z.array(judgeReportSchema).optional().describe('Absent unless a judge was tested.'),
}
