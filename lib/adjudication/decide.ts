import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { requiredText, wholeNumber } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { openQuestions, settingOf } from '@/core/questions/answers'
import { kindOf } from '@/core/questions/question'
import type { Study } from '../studies/open-study'
import { decidedAnswer, decisionKey, type Decision } from './decisions'
import { obstaclesFor } from './hidden-source'
import { ballotSchema, disputeInput, heldBack, shownQuestion } from './open-dispute'
import { readLabels, surveyLabels } from './read-labels'
import type { QuestionInFull } from './read-screens'
import { inSitting, openSitting } from './sitting'
import { ballotKey, type Ballot } from './tally'

export const decideInput = disputeInput.extend({
  answer: ballotSchema.max(10),
  reason: requiredText(2000).describe('It is exported with the label.'),
  replaces: wholeNumber(0, 1_000_000)
    .default(0)
    .describe('The revision in force when you began, or 0 for none. If there is a later one, the answer is 409.'),
})

export const decideReply = z.object({ revision: z.int() })

/** Holds the answer to the raters' rules, and gives it in the form in which theirs are stored. */
function checked(study: Study, question: QuestionInFull, ballot: Ballot): Ballot {
  const criterion = { ...question.criterion, onlyIf: undefined, required: true }
  const kind = kindOf(criterion)
  const texts = shownQuestion(study, question)
  const answers = ballot.map((answer) => ({ [criterion.name]: answer }))
  if (ballot.length !== texts.outputs.length || openQuestions([criterion], texts, answers).length > 0) {
    const entries = texts.outputs.length === 1 ? 'one entry' : `${texts.outputs.length} entries`
    const message = `${criterion.label} needs a list of ${entries}: ${kind.allowed(criterion)}.`
    throw new ParaPanelError('invalid', message, [{ path: 'answer', message }])
  }
  return ballot.map((answer, output) => {
    const setting = settingOf(texts, answers, output, criterion.name)
    return kind.fromStored(kind.toStored(kind.answer(criterion).parse(answer), criterion, setting))
  })
}

/** Records a final answer as a new revision. No rating is touched. Safe to repeat. */
export async function decide(token: string, input: z.input<typeof decideInput>): Promise<z.output<typeof decideReply>> {
  const sitting = await openSitting(token)
  const { disputeId, answer: given, reason, replaces } = parseInput(decideInput, input)
  const { study, adjudicator } = sitting
  const [{ question }] = await readLabels(study, [disputeId])
  const answer = checked(study, question, given)
  const survey = await surveyLabels(study)
  const key = decisionKey(question)
  return inSitting(sitting, async (tx) => {
    // Two people who decide at once take turns here. Raters only ever share this row, and do not wait.
    await tx.$executeRaw`SELECT FROM "Screen" WHERE id = ${key.screenId} FOR NO KEY UPDATE`
    const last = (await tx.decision.findFirst({ where: key, orderBy: { revision: 'desc' } })) as Decision | null
    const isRepeat =
      last?.adjudicatorId === adjudicator.id &&
      last.reason === reason &&
      last.basis === question.basis &&
      ballotKey(decidedAnswer(last, question)) === ballotKey(answer)
    if (isRepeat) return { revision: last.revision }

    const obstacle = (await obstaclesFor(tx, sitting, survey))(question.screen)
    if (obstacle === 'held-back') throw heldBack()
    if (obstacle === 'source-seen')
      throw new ParaPanelError('forbidden', 'You have seen the original of this text, so someone else must decide it.')
    if (replaces !== (last?.revision ?? 0)) {
      const message = 'This has been decided by someone else, or in another tab, since you opened it.'
      throw new ParaPanelError('conflict', message, [{ path: 'replaces', message }])
    }
    const answers = Object.fromEntries(question.unitIds.map((id, at) => [id, answer[at]]))
    const data = {
      ...key,
      revision: replaces + 1,
      adjudicatorId: adjudicator.id,
      answers,
      reason,
      basis: question.basis,
    }
    return tx.decision.create({ data, select: { revision: true } })
  })
}
