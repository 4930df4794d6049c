import { db } from '../db/client'
import { POSITIONS } from './lay-out'

const SCREENS_PER_QUERY = 5000

/** Counts the seats of a launched study's open rounds a stretch of its order at a time, so that no query holds up the database. */
export async function countSeats(studyId: string): Promise<{ seats: number; filledSeats: number }> {
  const total = { seats: 0, filledSeats: 0 }
  for (let from = 0; from < POSITIONS;) {
    // Naming every phase lets the index of seats serve the range of positions.
    const [stretch] = await db().$queryRaw<(typeof total & { until: number })[]>`
      SELECT until, counts.* FROM coalesce((
        SELECT position FROM "Screen" WHERE "studyId" = ${studyId} AND purpose = 'real' AND position > ${from}
        ORDER BY position OFFSET ${SCREENS_PER_QUERY} LIMIT 1), ${POSITIONS}::int) AS until,
      LATERAL (SELECT
        (SELECT coalesce(sum(seats), 0)::int FROM "Screen" WHERE "studyId" = ${studyId} AND purpose = 'real'
          AND position >= ${from} AND position < until AND round <= (SELECT "openRound" FROM "Study" WHERE id = ${studyId})) AS seats,
        (SELECT count(*)::int FROM "Seat" WHERE "studyId" = ${studyId} AND filled AND phase = ANY(enum_range(NULL::"Phase"))
          AND position >= ${from} AND position < until) AS "filledSeats") counts`
    total.seats += stretch.seats
    total.filledSeats += stretch.filledSeats
    from = stretch.until
  }
  return total
}
