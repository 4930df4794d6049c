import type { Tx } from '../db/client'

interface Holder {
  screenId: number
  participationId: string
}

/**
 * Gives the holder a seat at the screen: their own, else a free one or one whose lease has run out. With `until` it is
 * leased, without it filled. `displace` also takes a seat that someone else has leased. False if there is none.
 */
export async function takeSeat(
  tx: Tx,
  { screenId, participationId }: Holder,
  { now, until = null, displace = false }: { now: Date; until?: Date | null; displace?: boolean },
): Promise<boolean> {
  const take = async (): Promise<boolean> => {
    const [{ taken }] = await tx.$queryRaw<{ taken: boolean }[]>`
      WITH taken AS (
        UPDATE "Seat" SET "participationId" = ${participationId}, "leasedUntil" = ${until}, filled = ${until === null}
        WHERE "screenId" = ${screenId} AND number = coalesce(
          (SELECT number FROM "Seat" WHERE "participationId" = ${participationId} AND "screenId" = ${screenId} FOR UPDATE),
          (SELECT number FROM "Seat"
           WHERE "screenId" = ${screenId} AND NOT filled AND ("leasedUntil" IS NULL OR "leasedUntil" < ${now} OR ${displace}::boolean)
           ORDER BY "leasedUntil" NULLS FIRST LIMIT 1 FOR UPDATE SKIP LOCKED))
        RETURNING "studyId", phase, position
      ), added AS (
        INSERT INTO "Seat" ("screenId", number, "studyId", phase, position)
        SELECT ${screenId}, generate_series(2, (SELECT seats FROM "Screen" WHERE id = ${screenId})), * FROM taken
        WHERE NOT EXISTS (SELECT FROM "Seat" WHERE "screenId" = ${screenId} AND number = 2)
        ON CONFLICT DO NOTHING
      )
      SELECT EXISTS (SELECT FROM taken) AS taken`
    return taken
  }
  if (await take()) return true
  // Whoever takes a screen's first seat adds the others. If someone is just doing so, the lock waits for them.
  await tx.$executeRaw`
    SELECT FROM "Seat" WHERE "screenId" = ${screenId} AND number = 1 AND (SELECT seats FROM "Screen" WHERE id = ${screenId}) > 1
      AND NOT EXISTS (SELECT FROM "Seat" WHERE "screenId" = ${screenId} AND number = 2) FOR SHARE`
  return take()
}

/** Answers that were kept as surplus fill what seats these screens have free, oldest first. Returns how many did. */
export async function seatSurplus(tx: Tx, screenIds: number[], { displace = false } = {}): Promise<number> {
  // The lock waits for an exclusion that is under way.
  const surplus = await tx.$queryRaw<Holder[]>`
    SELECT a."screenId", a."participationId" FROM "Assignment" a JOIN "Participation" p ON p.id = a."participationId"
    WHERE a."screenId" = ANY(${screenIds}::int[]) AND a.purpose = 'real' AND a.state = 'submitted' AND NOT a.tainted
      AND p."excludedAt" IS NULL
      AND NOT EXISTS (SELECT FROM "Seat" s WHERE s."participationId" = p.id AND s."screenId" = a."screenId" AND s.filled OFFSET 0)
    ORDER BY a."servedAt" FOR KEY SHARE OF p`
  let seated = 0
  for (const holder of surplus) if (await takeSeat(tx, holder, { now: new Date(), displace })) seated++
  return seated
}

/** Frees a rater's seats, and returns their screens: all of them, or only the leased ones, or those at some screens. */
export async function freeSeats(
  tx: Tx,
  where: { participationId: string; screenId?: number | { lte: number }; filled?: false },
): Promise<number[]> {
  const data = { participationId: null, leasedUntil: null, filled: false }
  const freed = await tx.seat.updateManyAndReturn({ where, data, select: { screenId: true } })
  return freed.map(({ screenId }) => screenId)
}
