import { ParaPanelError } from '@/core/error'
import { db, transaction, type Tx } from '../db/client'
import type { Adjudicator } from '../db/generated/client'
import type { Actor } from '../projects/actor'
import { atLeast } from '../projects/roles'
import { hashToken } from '../projects/tokens'
import { studyOf, type Study, type StudyKey } from '../studies/open-study'

/** An adjudicator and their study, during one request. */
export interface Sitting {
  adjudicator: Adjudicator
  study: Study
}

const invalidLink = (): ParaPanelError =>
  new ParaPanelError('unauthenticated', 'This link is not valid, or is no longer.')

export const roleOf = ({ userId }: Adjudicator): 'researcher' | 'expert' => (userId === null ? 'expert' : 'researcher')

export const pseudonymOf = ({ number }: Adjudicator): string => `A${number}`

/** The first step of every use case of an adjudicator. */
export async function openSitting(token: string): Promise<Sitting> {
  const row = await db().adjudicator.findUnique({ where: { linkHash: hashToken(token) }, include: { study: true } })
  if (!row) throw invalidLink()
  const { study, ...adjudicator } = row
  if (adjudicator.userId !== null) {
    const where = { projectId: study.projectId, userId: adjudicator.userId }
    const membership = await db().membership.findFirst({ where })
    if (!membership || !atLeast(membership.role, 'researcher')) throw invalidLink()
  }
  return { adjudicator, study: studyOf(study) }
}

/** Takes the same lock as a rater's request, so what a person has seen is settled, whichever of the two they do. */
export function inSitting<Result>({ adjudicator }: Sitting, work: (tx: Tx) => Promise<Result>): Promise<Result> {
  return transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM "Rater" WHERE id = ${adjudicator.raterId} FOR NO KEY UPDATE`
    if (!(await tx.adjudicator.count({ where: { id: adjudicator.id, linkHash: adjudicator.linkHash } })))
      throw invalidLink()
    return work(tx)
  })
}

/** For a researcher on their own link, the study to go back to. Nobody else learns which it is. */
export async function ownStudy(actor: Actor, token: string): Promise<StudyKey | undefined> {
  const { adjudicator, study } = await openSitting(token)
  return adjudicator.userId === actor.id ? { projectId: study.projectId, studyId: study.id } : undefined
}
