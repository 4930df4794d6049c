import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { transaction } from '../db/client'
import type { Actor } from '../projects/actor'
import { recordAudit } from '../projects/record-audit'
import { openStudy, studyInput } from '../studies/open-study'
import { seatSurplus } from './seats'

export const setStudyStatusInput = studyInput.extend({ status: z.enum(['running', 'paused', 'closed']) })

/**
 * Pauses, closes or reopens. Neither a paused nor a closed study hands out screens, and both keep the answers that
 * still arrive. Those that reach a closed study count only once it is reopened.
 */
export async function setStudyStatus(actor: Actor, input: z.input<typeof setStudyStatusInput>): Promise<void> {
  const { status, ...key } = parseInput(setStudyStatusInput, input)
  const study = await openStudy(actor, key, 'researcher')
  if (study.status === 'draft') throw new ParaPanelError('conflict', 'This study is a draft. Launch it first.')
  if (study.status === status) return
  await transaction(async (tx) => {
    await tx.study.update({ where: { id: study.id }, data: { status } })
    // The screens with an answer that fills no seat.
    const open = await tx.$queryRaw<{ screenId: number }[]>`
      SELECT DISTINCT a."screenId" FROM "Participation" p, LATERAL (
        SELECT "screenId" FROM "Assignment" WHERE "participationId" = p.id AND purpose = 'real' AND state = 'submitted'
        EXCEPT SELECT "screenId" FROM "Seat" WHERE "participationId" = p.id AND filled) a
      WHERE p."studyId" = ${study.id} AND p."excludedAt" IS NULL`
    await seatSurplus(
      tx,
      open.map(({ screenId }) => screenId),
      { displace: status === 'closed' },
    )
    await recordAudit(tx, actor, {
      projectId: key.projectId,
      action: `study.${status === 'running' ? 'reopened' : status}`,
      detail: study.name,
    })
  })
}
