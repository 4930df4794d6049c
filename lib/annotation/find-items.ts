import { seededRandom } from '@/core/random'
import { Prisma, type Tx } from '../db/client'
import { Phase, POSITIONS } from '../studies/lay-out'
import { criteriaOfScreen } from '../studies/scale'
import { couldTake, notHeldBack } from './eligibility'
import type { Participant, Visit } from './visit'

export interface Offer {
  itemId: number
  phase: number
  unitIds: number[]
}

export interface OpenItem extends Offer {
  sourceKey: string
  /** Someone's lease on it ran out, so their late answer may be waiting for the seat. */
  abandoned: boolean
}

const CANDIDATES = 8

/** Each screen of each rater starts looking at its own seeded place in the study's order. */
export const startPosition = ({ design, pseudonym, screensServed }: Visit): number =>
  Math.floor(seededRandom('order', design.seed, pseudonym, screensServed)() * POSITIONS)

function openItemsOfPhase(tx: Tx, visit: Visit, phase: number): Promise<OpenItem[]> {
  const start = startPosition(visit)
  const between = (from: number, to: number): Prisma.Sql => Prisma.sql`(
    SELECT DISTINCT ON (s.position) s."itemId", s.phase, i."unitIds", i."sourceKey", s."leasedUntil" IS NOT NULL AS abandoned
    FROM "Seat" s, LATERAL (
      SELECT i."unitIds", i."sourceKey" FROM "Item" i WHERE i.id = s."itemId" AND ${couldTake(visit)} AND ${notHeldBack(visit)} OFFSET 0) i
    WHERE s."studyId" = ${visit.studyId} AND s.filled = false AND s.phase = ${phase}
      AND s.position >= ${from} AND s.position < ${to} AND (s."leasedUntil" IS NULL OR s."leasedUntil" < ${visit.now})
    ORDER BY s.position LIMIT ${CANDIDATES})`
  return tx.$queryRaw`${between(start, POSITIONS)} UNION ALL ${between(0, start)} LIMIT ${CANDIDATES}`
}

/** A few items with a free seat that the rater may have now, all of the earliest phase that has any. */
export async function findOpenItems(tx: Tx, visit: Visit): Promise<OpenItem[]> {
  const asks = (showsSource: boolean): boolean => criteriaOfScreen(visit.design.criteria, showsSource).length > 0
  for (const phase of Object.values(Phase).filter((each) => asks(each === Phase.withSource))) {
    const items = await openItemsOfPhase(tx, visit, phase)
    if (items.length > 0) return items
  }
  return []
}

/** How many items the rater could still get, counting those that are leased to others or held back. */
export async function countRemaining(tx: Tx, visit: Participant, most: number): Promise<number> {
  const [{ count }] = await tx.$queryRaw<{ count: number }[]>`
    SELECT count(*)::int FROM (
      SELECT DISTINCT s.phase, s.position FROM "Seat" s, LATERAL (SELECT FROM "Item" i WHERE i.id = s."itemId" AND ${couldTake(visit)} OFFSET 0) i
      WHERE s."studyId" = ${visit.studyId} AND s.filled = false ORDER BY 1, 2 LIMIT ${most}) remaining`
  return count
}
