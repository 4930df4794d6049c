import { db } from '../db/client'
import type { Actor } from './actor'

export interface OperationView {
  label: string
  done: number
  /** None until it is known how much there is to do. */
  total: number | null
}

/** The imports, launches and deletions that the actor has started and that are still under way. */
export async function listOperations(actor: Actor): Promise<{ items: OperationView[] }> {
  const items = await db().operation.findMany({
    where: { userId: actor.id, leasedUntil: { gt: new Date() } },
    select: { label: true, done: true, total: true },
    orderBy: { label: 'asc' },
  })
  return { items }
}
