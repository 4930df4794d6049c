import { z } from 'zod'
import { pageFields, wholeNumber, type Page } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import type { Actor } from '../projects/actor'
import { openStudy, studyInput } from '../studies/open-study'
import { expectationOf } from './expectation'
import { labelId } from './label-id'
import { ratingsChanged, type GoldLabel } from './labels'
import { ballotSchema, shownQuestion } from './open-dispute'
import { readLabels, surveyLabels } from './read-labels'
import { pseudonymOf } from './sitting'
import { studyAdjudicators } from './study-adjudicators'

export const listSettledInput = studyInput.extend({
  show: z
    .enum(['adjudicated', 'unanimous'])
    .default('adjudicated')
    .describe('Decisions, newest first, or the questions on which two raters or more all gave the same answer.'),
  offset: pageFields.offset,
  limit: z.coerce.number().pipe(wholeNumber(1, 200)).default(20),
})

export const settledSchema = z
  .object({
    id: z.string(),
    criterion: z.string(),
    source: z.string().nullable().describe('Null if the question hides it.'),
    outputs: z.array(z.string()),
    answer: ballotSchema,
    raters: z.int(),
    decision: z
      .object({ by: z.string(), reason: z.string(), revision: z.int(), ratingsChanged: z.boolean() })
      .nullable(),
    unusable: z.string().nullable().describe('Why it cannot become a practice screen or a check.'),
  })
  .meta({ id: 'SettledLabel' })
export type Settled = z.output<typeof settledSchema>

const isUnanimous = ({ standing, question }: GoldLabel): boolean => standing === 'agreed' && question.unanimous

/** The labels that are sure enough to teach or to test raters with. Researchers adjudicate too, so no system is named. */
export async function listSettled(actor: Actor, input: z.input<typeof listSettledInput>): Promise<Page<Settled>> {
  const { show, offset, limit, ...key } = parseInput(listSettledInput, input)
  const study = await openStudy(actor, key, 'researcher')
  const { labels } = await surveyLabels(study)
  const all =
    show === 'unanimous'
      ? labels.filter(isUnanimous)
      : labels.filter(({ decision }) => decision).sort((a, b) => b.decision!.at.getTime() - a.decision!.at.getTime())
  const ids = all.slice(offset, offset + limit).map(({ question }) => labelId(study, question))
  const people = await studyAdjudicators(study.id)
  const items = (await readLabels(study, ids)).flatMap((label, at) => {
    const { question, answer, decision } = label
    if (!answer) return []
    const { source, outputs } = shownQuestion(study, question)
    const expectation = expectationOf(question, answer)
    return {
      ...{ id: ids[at], criterion: question.criterion.name, source, outputs, answer, raters: question.raters },
      decision: decision
        ? {
            by: pseudonymOf(people.find(({ id }) => id === decision.adjudicatorId)!),
            reason: decision.reason,
            revision: decision.revision,
            ratingsChanged: ratingsChanged(label),
          }
        : null,
      unusable: typeof expectation === 'string' ? expectation : null,
    }
  })
  return { items, total: all.length, offset, limit }
}
