import type { z } from 'zod'
import { transaction } from '../../db/client'
import type { Actor } from '../../projects/actor'
import { recordAudit } from '../../projects/record-audit'
import { findRatingSet, type ratingSetInput } from './find-rating-set'

export async function deleteRatingSet(actor: Actor, input: z.input<typeof ratingSetInput>): Promise<void> {
  const { id, projectId, name } = await findRatingSet(actor, input, 'researcher')
  await transaction(async (tx) => {
    await tx.ratingSet.deleteMany({ where: { id } })
    await recordAudit(tx, actor, { projectId, action: 'ratings.delete', detail: name })
  })
}
