import type { Tx } from '../db/client'
import type { Unname } from '../projects/identities'

/** Adjudicators' reasons are exported. Once a name is gone, nothing could find it in them any more. */
export async function unnameDecisions(tx: Tx, projectId: string, unname: Unname): Promise<void> {
  const select = { screenId: true, unitId: true, criterion: true, revision: true, reason: true }
  const decisions = await tx.decision.findMany({ where: { adjudicator: { study: { projectId } } }, select })
  for (const { reason, ...where } of decisions) {
    if (unname(reason) !== reason) await tx.decision.updateMany({ where, data: { reason: unname(reason) } })
  }
}
