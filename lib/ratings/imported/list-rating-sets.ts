import { z } from 'zod'
import { idField, pageFields, type Page } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db } from '../../db/client'
import type { Actor } from '../../projects/actor'
import { requireRole } from '../../projects/require-role'
import { ratingSetSummarySchema, type RatingSetSummary } from './stored-bundle'

export const listRatingSetsInput = z.object({ projectId: idField, ...pageFields })

export const listedRatingSetSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    summary: ratingSetSummarySchema,
    createdAt: z.date(),
  })
  .meta({ id: 'RatingSet' })
export type ListedRatingSet = z.output<typeof listedRatingSetSchema>

export async function listRatingSets(
  actor: Actor,
  input: z.input<typeof listRatingSetsInput>,
): Promise<Page<ListedRatingSet>> {
  const { projectId, offset, limit } = parseInput(listRatingSetsInput, input)
  await requireRole(actor, projectId, 'viewer')
  const where = { projectId, revision: { gt: 0 } }
  const select = { id: true, name: true, summary: true, createdAt: true }
  const sets = await db().ratingSet.findMany({
    where,
    select,
    orderBy: { createdAt: 'desc' },
    skip: offset,
    take: limit,
  })
  const items = sets.map((set) => ({ ...set, summary: set.summary as RatingSetSummary }))
  return { items, total: await db().ratingSet.count({ where }), offset, limit }
}
