import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { db, transaction, type Tx } from '../db/client'
import type { Actor } from '../projects/actor'
import { recordAudit } from '../projects/record-audit'
import { openStudy, studyInput } from '../studies/open-study'
import { seatSurplus } from './seats'

export const setStudyStatusInput = studyInput.extend({ status: z.enum(['running', 'paused', 'closed']) })

/** The screens where a rater's answer fills no seat. */
async function unseated(tx: Tx, participationId: string): Promise<number[]> {
  const rows = await tx.$queryRaw<{ screenId: number }[]>`
    SELECT "screenId" FROM "Assignment" WHERE "participationId" = ${participationId} AND purpose = 'real' AND state = 'submitted'
    EXCEPT SELECT "screenId" FROM "Seat" WHERE "participationId" = ${participationId} AND filled`
  return rows.map(({ screenId }) => screenId)
}

/**
 * Pauses, closes or reopens. Neither a paused nor a closed study hands out screens, and both keep the answers that
 * still arrive. Those that reach a closed study count only once it is reopened.
 */
export async function setStudyStatus(actor: Actor, input: z.input<typeof setStudyStatusInput>): Promise<void> {
  const { status, ...key } = parseInput(setStudyStatusInput, input)
  const study = await openStudy(actor, key, 'researcher')
  if (study.status === 'draft') throw new ParaPanelError('conflict', 'This study is a draft. Launch it first.')
  if (study.status === status) return
  const raters = (tx: Tx) =>
    tx.participation.findMany({
      where: { studyId: study.id, excludedAt: null, submissions: { gt: 0 } },
      select: { id: true, submissions: true },
    })
  // Read beforehand, so that the transaction has to read only those who have answered since.
  const known = new Map<string, number[]>()
  for (const { id, submissions } of await raters(db())) known.set(`${id} ${submissions}`, await unseated(db(), id))

  await transaction(async (tx) => {
    await tx.study.update({ where: { id: study.id }, data: { status } })
    const screenIds = []
    for (const { id, submissions } of await raters(tx))
      screenIds.push(known.get(`${id} ${submissions}`) ?? (await unseated(tx, id)))
    await seatSurplus(tx, screenIds.flat(), { displace: status === 'closed' })
    await recordAudit(tx, actor, {
      projectId: key.projectId,
      action: `study.${status === 'running' ? 'reopened' : status}`,
      detail: study.name,
    })
  })
}
