import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db } from '../../db/client'
import type { Actor } from '../../projects/actor'
import { guarded } from '../../projects/identities'
import { requireRole } from '../../projects/require-role'
import type { Role } from '../../projects/roles'
import type { RatingSetSummary } from './stored-bundle'

export const ratingSetInput = z.object({ projectId: idField, ratingSetId: idField })

export async function findRatingSet(actor: Actor, input: z.input<typeof ratingSetInput>, needed: Role = 'viewer') {
  const { projectId, ratingSetId } = parseInput(ratingSetInput, input)
  const role = await requireRole(actor, projectId, needed)
  const set = await db().ratingSet.findFirst({ where: { id: ratingSetId, projectId, revision: { gt: 0 } } })
  if (!set) throw new ParaPanelError('not-found', 'There are no such ratings in this project.')
  return {
    ...set,
    summary: set.summary as RatingSetSummary,
    raterNames: guarded(role, set.raterNames as Record<string, string>, {}),
  }
}
