import { Prisma } from '../db/client'
import { answersSeen } from './answers-seen'
import type { Visit } from './visit'

// Conditions on a screen `sc`. OFFSET 0 keeps each subquery an index lookup per screen; without it, stale statistics can
// make the planner read a whole table.

/** A rater's ids, or the columns that hold them. */
type Taker = Record<'participationId' | 'raterId', string | Prisma.Sql>

/** The rater has not had the screen yet, not even as a dispute, and if it hides its source, has never seen that. */
export function couldTake({ participationId, raterId }: Taker, alias: 'sc' | 'alone' = 'sc'): Prisma.Sql {
  const screen = Prisma.raw(alias)
  return Prisma.sql`
    NOT EXISTS (SELECT FROM "Assignment" a
                WHERE a."screenId" = ${screen}.id AND a."participationId" = ${participationId} AND a.state <> 'lapsed' OFFSET 0)
    AND (${screen}.phase = 'withSource' OR NOT EXISTS (
      SELECT FROM "Exposure" e WHERE e."raterId" = ${raterId} AND e."textKey" = ${screen}."sourceKey" OFFSET 0))
    AND NOT ${answersSeen(raterId, screen)}`
}

/**
 * The screen shows no source that must still be kept from the rater: one with a text to be rated alone that lacks
 * ratings and that they could take. Otherwise one abandoned lease could leave a text that nobody may rate.
 */
export const notHeldBack = (visit: Visit): Prisma.Sql => Prisma.sql`
  (sc.phase = 'alone' OR NOT EXISTS (
    SELECT FROM unnest(sc."shownKeys") shown, LATERAL (
      SELECT FROM "Screen" alone
      WHERE alone."studyId" = sc."studyId" AND alone."sourceKey" = shown AND alone.phase < sc.phase
        AND EXISTS (SELECT FROM "Seat" open WHERE open."screenId" = alone.id AND NOT open.filled OFFSET 0)
        AND ${couldTake(visit, 'alone')}
      OFFSET 0) held))`

/**
 * For an assignment `a` of screen `sc`: it hides a source that the rater has seen on another screen, or they have
 * seen the others' answers to it as an adjudicator. Either way, what they answer now cannot count.
 */
export const sourceSeen = ({ raterId }: Visit): Prisma.Sql => Prisma.sql`
  (sc.phase < 'withSource' AND EXISTS (
    SELECT FROM "Exposure" e
    WHERE e."raterId" = ${raterId} AND e."textKey" = sc."sourceKey" AND e."assignmentId" <> a.id OFFSET 0)
   OR ${answersSeen(raterId, Prisma.sql`sc`)})`
