import { criteriaOfScreen, type ScreenType } from '@/core/questions/question'
import { seededRandom } from '@/core/random'
import { Prisma, type Tx } from '../db/client'
import type { Expectation } from '../studies/design'
import { PHASES, POSITIONS, type Phase } from '../studies/lay-out'
import { couldTake, notHeldBack } from './eligibility'
import { isPaid, type Participant, type Visit } from './visit'

export interface Offer {
  screenId: number
  phase: Phase
  form: ScreenType['form']
  unitIds: number[]
  expectation?: Expectation | null
}

export interface OpenScreen extends Offer {
  sourceKey: string
  /** Someone's lease on it ran out, so their late answer may be waiting for the seat. */
  abandoned: boolean
  /** Seats that nobody has taken. It is counted for paid raters only. */
  lacking?: number
}

export interface Search {
  /** Leases that end before this time count as over. */
  freeBy: Date
  /** Keeps a source from the rater while they might still be needed for its outputs alone. */
  holdsBack: boolean
}

const CANDIDATES = 8

/** Each screen of each rater starts looking at its own seeded place in the study's order. */
export const startPosition = ({ design, pseudonym, screensServed }: Visit): number =>
  Math.floor(seededRandom('order', design.seed, pseudonym, screensServed)() * POSITIONS)

/** The screens of one phase with a free seat that the rater may have, among those that show this source's outputs. */
export const openScreensOfSource = (
  tx: Tx,
  visit: Visit,
  phase: Phase,
  sourceKey: string,
): Promise<OpenScreen[]> => tx.$queryRaw`
  SELECT sc.id AS "screenId", sc.phase::text, sc.form, sc."unitIds", sc."sourceKey", s."leasedUntil" IS NOT NULL AS abandoned
  FROM (SELECT * FROM "Screen" WHERE "studyId" = ${visit.studyId} AND "sourceKey" = ${sourceKey} OFFSET 0) sc, LATERAL (
    SELECT "leasedUntil" FROM "Seat"
    WHERE "screenId" = sc.id AND NOT filled AND ("leasedUntil" IS NULL OR "leasedUntil" < ${visit.now}) LIMIT 1) s
  WHERE sc.phase = ${phase}::"Phase" AND ${couldTake(visit)} AND ${notHeldBack(visit)}
  ORDER BY md5(${visit.participationId} || sc.id) LIMIT ${CANDIDATES}`

function openScreensOfPhase(tx: Tx, visit: Visit, phase: Phase, { freeBy, holdsBack }: Search): Promise<OpenScreen[]> {
  const start = startPosition(visit)
  const allowed = holdsBack ? Prisma.sql`${couldTake(visit)} AND ${notHeldBack(visit)}` : couldTake(visit)
  const between = (from: number, to: number): Prisma.Sql => Prisma.sql`(
    SELECT DISTINCT ON (s.position) s."screenId", s.phase::text, sc.form, sc."unitIds", sc."sourceKey", sc.seats, s."leasedUntil" IS NOT NULL AS abandoned
    FROM "Seat" s, LATERAL (
      SELECT sc.form, sc."unitIds", sc."sourceKey", sc.seats FROM "Screen" sc WHERE sc.id = s."screenId" AND ${allowed} OFFSET 0) sc
    WHERE s."studyId" = ${visit.studyId} AND s.filled = false AND s.phase = ${phase}::"Phase"
      AND s.position >= ${from} AND s.position < ${to} AND (s."leasedUntil" IS NULL OR s."leasedUntil" < ${freeBy})
    ORDER BY s.position LIMIT ${CANDIDATES})`
  const found = Prisma.sql`${between(start, POSITIONS)} UNION ALL ${between(0, start)} LIMIT ${CANDIDATES}`
  if (!isPaid(visit)) return tx.$queryRaw(found)
  return tx.$queryRaw`
    SELECT *, seats - (
      SELECT count(*)::int FROM "Seat" WHERE "screenId" = found."screenId" AND (filled OR "leasedUntil" >= ${visit.now})) AS lacking
    FROM (${found}) found`
}

/** A few screens with a free seat that the rater may have now, all of the earliest phase that has any. */
export async function findOpenScreens(tx: Tx, visit: Visit, search: Search): Promise<OpenScreen[]> {
  const asks = (showsSource: boolean): boolean => criteriaOfScreen(visit.design.criteria, showsSource).length > 0
  for (const phase of PHASES.filter((each) => asks(each === 'withSource'))) {
    const screens = await openScreensOfPhase(tx, visit, phase, search)
    if (screens.length > 0) return screens
  }
  return []
}

/** How many screens the rater could still get, counting those that are leased to others or held back. */
export async function countRemaining(tx: Tx, visit: Participant, most: number): Promise<number> {
  const [{ count }] = await tx.$queryRaw<{ count: number }[]>`
    SELECT count(*)::int FROM (
      SELECT DISTINCT s.phase, s.position FROM "Seat" s, LATERAL (SELECT FROM "Screen" sc WHERE sc.id = s."screenId" AND ${couldTake(visit)} OFFSET 0) sc
      WHERE s."studyId" = ${visit.studyId} AND s.filled = false ORDER BY 1, 2 LIMIT ${most}) remaining`
  return count
}
