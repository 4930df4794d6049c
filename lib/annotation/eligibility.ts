import { Prisma } from '../db/client'
import { Phase } from '../studies/lay-out'
import type { Participant, Visit } from './visit'

// Conditions on an item `i`. OFFSET 0 keeps each subquery an index lookup per item; without it, stale statistics can
// make the planner read a whole table.

const withSource = Prisma.raw(String(Phase.withSource))

/** The rater has not had the item yet, and if it hides its source, has never seen that. */
export function couldTake({ participationId, raterId }: Participant, alias: 'i' | 'alone' = 'i'): Prisma.Sql {
  const i = Prisma.raw(alias)
  return Prisma.sql`
    NOT EXISTS (SELECT FROM "Assignment" a
                WHERE a."itemId" = ${i}.id AND a."participationId" = ${participationId} AND a.state <> 'lapsed' OFFSET 0)
    AND (${i}.phase = ${withSource} OR NOT EXISTS (
      SELECT FROM "Exposure" e WHERE e."raterId" = ${raterId} AND e."textKey" = ${i}."sourceKey" OFFSET 0))`
}

/**
 * The item shows no source that must still be kept from the rater: one with a text to be rated alone that lacks
 * ratings and that they could take. Otherwise one abandoned lease could leave a text that nobody may rate.
 */
export const notHeldBack = (visit: Visit): Prisma.Sql => Prisma.sql`
  (i.phase = 0 OR NOT EXISTS (
    SELECT FROM unnest(i."shownKeys") shown, LATERAL (
      SELECT FROM "Item" alone
      WHERE alone."studyId" = i."studyId" AND alone."sourceKey" = shown AND alone.phase < i.phase
        AND EXISTS (SELECT FROM "Seat" open WHERE open."itemId" = alone.id AND NOT open.filled OFFSET 0)
        AND ${couldTake(visit, 'alone')}
      OFFSET 0) held))`

/** For an assignment `a` of item `i`: it hides a source that the rater has seen on another screen. */
export const sourceSeen = ({ raterId }: Visit): Prisma.Sql => Prisma.sql`
  (i.phase < ${withSource} AND EXISTS (
    SELECT FROM "Exposure" e
    WHERE e."raterId" = ${raterId} AND e."textKey" = i."sourceKey" AND e."assignmentId" <> a.id OFFSET 0))`
