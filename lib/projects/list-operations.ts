import { z } from 'zod'
import { db } from '../db/client'
import type { Actor } from './actor'

export const listOperationsReply = z.object({
  items: z.array(
    z.object({
      label: z.string(),
      done: z.int(),
      total: z.int().nullable().describe('None until it is known how much there is to do.'),
    }),
  ),
})
export type Operations = z.output<typeof listOperationsReply>

/** The imports, launches and deletions that the actor has started and that are still under way. */
export async function listOperations(actor: Actor): Promise<Operations> {
  const items = await db().operation.findMany({
    where: { userId: actor.id, leasedUntil: { gt: new Date() } },
    select: { label: true, done: true, total: true },
    orderBy: { label: 'asc' },
  })
  return { items }
}
