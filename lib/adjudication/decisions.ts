import { groupBy } from '@/core/group-by'
import type { Answer } from '@/core/questions/question'
import { db } from '../db/client'
import type { Decision as DecisionRow } from '../db/generated/client'
import type { AskedQuestion } from './read-screens'
import type { Ballot } from './tally'

export type Decision = Omit<DecisionRow, 'answers'> & { answers: Record<string, Answer> }

/** What a question's decisions are stored under. */
export type DecisionKey = Pick<Decision, 'screenId' | 'unitId' | 'criterion'>

export const decisionKey = ({ screen, unitIds, criterion }: AskedQuestion): DecisionKey => ({
  screenId: screen.id,
  unitId: Math.min(...unitIds),
  criterion: criterion.name,
})

export const decidedAnswer = ({ answers }: Decision, { unitIds }: AskedQuestion): Ballot =>
  unitIds.map((id) => answers[id])

/** A question's revisions, of which the last is in force. */
export type Revisions = (question: AskedQuestion) => Decision[]

const asText = ({ screenId, unitId, criterion }: DecisionKey): string => `${screenId} ${unitId} ${criterion}`

/** Reads the decisions of a study, or of some of its screens. People make them one by one, so they are never many. */
export async function readDecisions(studyId: string, screenIds?: number[]): Promise<Revisions> {
  const where = { adjudicator: { studyId }, ...(screenIds && { screenId: { in: screenIds } }) }
  const rows = await db().decision.findMany({ where, orderBy: { revision: 'asc' } })
  const byQuestion = groupBy(rows as Decision[], asText)
  return (question) => byQuestion.get(asText(decisionKey(question))) ?? []
}

/** Changes with all that a report says of adjudication, apart from the ratings. Null before the first decision. */
export async function decisionsVersion(study: { id: string; disputeThreshold: number }): Promise<string | null> {
  const decisions = await db().decision.count({ where: { adjudicator: { studyId: study.id } } })
  return decisions === 0 ? null : `${decisions} ${study.disputeThreshold}`
}
