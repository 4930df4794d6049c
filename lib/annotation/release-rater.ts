import { db, type Tx } from '../db/client'
import { inShortTransactions } from '../operations/steps'
import { freeSeats, seatSurplus } from './seats'

// An exclusion takes effect with one update. What follows from it, for a rater with thousands of answers, takes many
// short transactions. It is safe to repeat, and whoever next looks at the study's progress completes it after a crash.

/** The `excludedBy` of a rater who has withdrawn, and whose answers are still being deleted. */
export const WITHDRAWAL = 'withdrawal'

/** How many answers are dealt with in the transaction that makes a change. Few raters have more. */
export const ANSWERS_AT_ONCE = 200

/** Passes on some of an excluded rater's seats, or deletes some of a withdrawn one's answers. False once none are left. */
export async function releaseSome(tx: Tx, participationId: string, most: number): Promise<boolean> {
  const [rater] = await tx.$queryRaw<{ raterId: string; excludedBy: string }[]>`
    SELECT "raterId", "excludedBy" FROM "Participation" WHERE id = ${participationId} AND "excludedAt" IS NOT NULL FOR UPDATE`
  if (!rater) return false
  const seats = await tx.$queryRaw<{ screenId: number }[]>`
    SELECT "screenId" FROM "Seat" WHERE "participationId" = ${participationId} ORDER BY "screenId" LIMIT ${most}`
  if (seats.length > 0) {
    const screenId = { lte: seats[seats.length - 1].screenId }
    await seatSurplus(tx, await freeSeats(tx, { participationId, screenId }))
  }
  if (seats.length === most) return true
  if (rater.excludedBy !== WITHDRAWAL) return false

  const deleted = await tx.$executeRaw`
    DELETE FROM "Assignment" WHERE id = ANY(ARRAY(
      SELECT id FROM "Assignment" WHERE "participationId" = ${participationId} ORDER BY sequence LIMIT ${most}))`
  if (deleted === most) return true
  await tx.participation.delete({ where: { id: participationId } })
  await tx.rater.updateMany({ where: { id: rater.raterId, participations: { none: {} } }, data: { label: null } })
  return false
}

export const releaseRater = (participationId: string): Promise<void> =>
  inShortTransactions((tx, size) => releaseSome(tx, participationId, size))

/** Completes the exclusions and withdrawals in a study that were interrupted. */
export async function releaseExcludedRaters(studyId: string): Promise<void> {
  const unfinished = await db().$queryRaw<{ id: string }[]>`
    SELECT id FROM "Participation" p WHERE "studyId" = ${studyId} AND "excludedAt" IS NOT NULL AND (
      "excludedBy" = ${WITHDRAWAL}
      OR (SELECT true FROM "Seat" WHERE "participationId" = p.id ORDER BY "screenId" LIMIT 1))`
  for (const { id } of unfinished) await releaseRater(id)
}
