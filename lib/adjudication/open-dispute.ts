import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { answerSchema, screenTypeOf } from '@/core/questions/question'
import { db } from '../db/client'
import { projectUnnamer } from '../projects/identities'
import { briefingOf, shownScreenSchema, type Briefing, type ShownScreen } from '../studies/screen'
import type { Study } from '../studies/open-study'
import { extrasOf, showScreen } from '../studies/show-screen'
import { textKey } from '../studies/text-key'
import { decidedAnswer, readDecisions } from './decisions'
import { obstaclesFor, recordShowing } from './hidden-source'
import { disagreementOf, ratingsChanged } from './labels'
import { openElsewhere, progressOf, queueProgressSchema } from './queue'
import { readLabels, surveyLabels } from './read-labels'
import type { QuestionInFull } from './read-screens'
import { inSitting, openSitting, roleOf, type Sitting } from './sitting'

/** The title, guidelines and questions as raters got them, without what concerns raters alone. */
export async function getAdjudicatorBriefing(token: string): Promise<Briefing> {
  const { design, textLang } = (await openSitting(token)).study
  return { ...briefingOf(design, textLang), consent: '', questionnaire: [], quota: null }
}

export const disputeInput = z.object({ disputeId: idField })

export const ballotSchema = z
  .array(answerSchema)
  .describe('An answer for each output in the order shown. Only a comparison has more than one.')

export const disputeSchema = z
  .object({
    screen: shownScreenSchema.describe('The texts as raters saw them, with one criterion. Its id is the dispute’s.'),
    disagreement: z.int().describe('In percent.'),
    answers: z
      .array(z.object({ answer: ballotSchema, raters: z.int() }))
      .describe('What raters said, most common first.'),
    after: z
      .object({ criterion: z.string(), answer: ballotSchema })
      .optional()
      .describe('Of a dependent question: the final answer that leads to it.'),
    decisions: z
      .array(
        z.object({
          revision: z.int(),
          by: z.enum(['you', 'researcher', 'expert']),
          answer: ballotSchema,
          reason: z.string(),
          at: z.date(),
        }),
      )
      .describe('Oldest first. The last is in force.'),
    ratingsChanged: z.boolean().describe('The ratings are no longer those on which the decision was made.'),
    sourceSeen: z.boolean().describe('You have seen the source that this hides, so you cannot decide it.'),
    openElsewhere: z.boolean().describe('Another adjudicator is at it too.'),
    progress: queueProgressSchema,
  })
  .meta({ id: 'Dispute' })
export type Dispute = z.output<typeof disputeSchema>

/** All that leaves the server of a question's texts. */
export function shownQuestion({ design }: Study, { criterion, units }: QuestionInFull): Omit<ShownScreen, 'id'> {
  return showScreen({ ...design, criteria: [criterion] }, screenTypeOf(criterion), units)
}

function shownKeys({ design }: Study, { criterion, units }: QuestionInFull): string[] {
  const { showsSource } = criterion
  const asked = { ...design, criteria: [criterion] }
  return units
    .flatMap((unit) => [showsSource ? unit.source : '', unit.output, ...extrasOf(asked, showsSource, unit)])
    .filter((text) => text !== '')
    .map(textKey)
}

async function decisionsOn({ adjudicator, study }: Sitting, question: QuestionInFull): Promise<Dispute['decisions']> {
  const revisions = (await readDecisions(study.id, [question.screen.id]))(question)
  if (revisions.length === 0) return []
  const people = await db().adjudicator.findMany({ where: { studyId: study.id } })
  const unname = await projectUnnamer(study.projectId)
  return revisions.map((decision) => {
    const { revision, adjudicatorId, reason, at } = decision
    // Their own words come back as typed. Otherwise they could try out names, and see which are raters'.
    const own = adjudicatorId === adjudicator.id
    const by = own ? 'you' : roleOf(people.find(({ id }) => id === adjudicatorId)!)
    return { revision, by, answer: decidedAnswer(decision, question), reason: own ? reason : unname(reason), at }
  })
}

export const heldBack = (): ParaPanelError =>
  new ParaPanelError(
    'conflict',
    'This would show you an original whose rewritten texts are still to be judged without it. It opens once they are settled.',
  )

/** Shows one dispute, and records that its texts have been seen. */
export async function openDispute(token: string, input: z.input<typeof disputeInput>): Promise<Dispute> {
  const sitting = await openSitting(token)
  const { disputeId: id } = parseInput(disputeInput, input)
  const { study, adjudicator } = sitting
  const [label] = await readLabels(study, [id])
  const { question, parent } = label
  const survey = await surveyLabels(study)
  const access = await inSitting(sitting, async (tx) => {
    const obstacleAt = await obstaclesFor(tx, sitting, survey)
    const obstacle = obstacleAt(question.screen)
    if (obstacle === 'held-back') throw heldBack()
    await recordShowing(tx, sitting, question.screen, shownKeys(study, question))
    await tx.adjudicator.update({ where: { id: adjudicator.id }, data: { openId: id, openedAt: new Date() } })
    return { obstacleAt, sourceSeen: obstacle === 'source-seen', taken: await openElsewhere(tx, sitting) }
  })
  return {
    screen: { id, ...shownQuestion(study, question) },
    disagreement: disagreementOf(label),
    answers: question.votes,
    after: parent?.answer && { criterion: parent.question.criterion.name, answer: parent.answer },
    decisions: await decisionsOn(sitting, question),
    ratingsChanged: ratingsChanged(label),
    sourceSeen: access.sourceSeen,
    openElsewhere: access.taken.has(id),
    progress: progressOf(survey, access.obstacleAt),
  }
}
