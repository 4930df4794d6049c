import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField } from '@/core/fields'
import { transaction, type Tx } from '../db/client'
import type { Actor } from '../projects/actor'
import { projectUnnamer } from '../projects/identities'
import { recordAudit } from '../projects/record-audit'
import { openStudy, studyInput } from '../studies/open-study'

export const raterInput = studyInput.extend({ participationId: idField })

export interface LockedRater {
  participationId: string
  raterId: string
  pseudonym: string
}

/** The frame of a researcher's change to one rater: permission, a lock against their own requests, and the audit entry. */
export async function changeRater<Result>(
  actor: Actor,
  key: z.output<typeof raterInput>,
  audit: { action: string; note?: string },
  work: (tx: Tx, rater: LockedRater) => Promise<Result>,
): Promise<Result> {
  const study = await openStudy(actor, key, 'researcher')
  const note = audit.note ? `: ${(await projectUnnamer(study.projectId))(audit.note)}` : ''
  return transaction(async (tx) => {
    const [rater] = await tx.$queryRaw<LockedRater[]>`
      SELECT p.id AS "participationId", p."raterId", r.pseudonym FROM "Participation" p JOIN "Rater" r ON r.id = p."raterId"
      WHERE p.id = ${key.participationId} AND p."studyId" = ${study.id} FOR UPDATE OF p`
    if (!rater) throw new ParaPanelError('not-found', 'This study has no such rater.')
    const detail = `${rater.pseudonym} in ${study.name}${note}`
    await recordAudit(tx, actor, { projectId: study.projectId, action: audit.action, detail })
    return work(tx, rater)
  })
}
