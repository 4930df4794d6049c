import type { Tx } from '../db/client'

interface Holder {
  itemId: number
  participationId: string
}

/**
 * Gives the holder a seat at the item: their own, else a free one or one whose lease has run out. With `until` it is
 * leased, without it filled. `displace` also takes a seat that someone else has leased. False if there is none.
 */
export async function takeSeat(
  tx: Tx,
  { itemId, participationId }: Holder,
  { now, until = null, displace = false }: { now: Date; until?: Date | null; displace?: boolean },
): Promise<boolean> {
  const taken = await tx.$executeRaw`
    UPDATE "Seat" SET "participationId" = ${participationId}, "leasedUntil" = ${until}, filled = ${until === null}
    WHERE "itemId" = ${itemId} AND number = coalesce(
      (SELECT number FROM "Seat" WHERE "participationId" = ${participationId} AND "itemId" = ${itemId} FOR UPDATE),
      (SELECT number FROM "Seat"
       WHERE "itemId" = ${itemId} AND NOT filled AND ("leasedUntil" IS NULL OR "leasedUntil" < ${now} OR ${displace}::boolean)
       ORDER BY "leasedUntil" NULLS FIRST LIMIT 1 FOR UPDATE SKIP LOCKED))`
  return taken > 0
}

/** Answers that were kept as surplus fill what seats these items have free, oldest first. */
export async function seatSurplus(tx: Tx, itemIds: number[], { displace = false } = {}): Promise<void> {
  // The lock waits for an exclusion that is under way.
  const surplus = await tx.$queryRaw<Holder[]>`
    SELECT a."itemId", a."participationId" FROM "Assignment" a JOIN "Participation" p ON p.id = a."participationId"
    WHERE a."itemId" = ANY(${itemIds}::int[]) AND a.purpose = 'real' AND a.state = 'submitted' AND NOT a.tainted
      AND p."excludedAt" IS NULL
      AND NOT EXISTS (SELECT FROM "Seat" s WHERE s."participationId" = p.id AND s."itemId" = a."itemId" AND s.filled OFFSET 0)
    ORDER BY a."servedAt" FOR KEY SHARE OF p`
  for (const holder of surplus) await takeSeat(tx, holder, { now: new Date(), displace })
}

/** Frees a rater's seats, and returns their items: all of them, or only the leased ones, or that at one item. */
export async function freeSeats(
  tx: Tx,
  where: { participationId: string; itemId?: number; filled?: false },
): Promise<number[]> {
  const data = { participationId: null, leasedUntil: null, filled: false }
  const freed = await tx.seat.updateManyAndReturn({ where, data, select: { itemId: true } })
  return freed.map(({ itemId }) => itemId)
}
