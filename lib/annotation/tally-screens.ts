import { Prisma, type Tx } from '../db/client'
import { inShortTransactions } from '../operations/steps'
import type { Study } from '../studies/open-study'
import { seatSurplus } from './seats'

/** Counts over a study's screens that show their source, or over those that hide it. */
export interface Tally {
  showsSource: boolean
  items: number
  complete: number
  seats: number
  filled: number
  leased: number
  /** Answers of raters who are not excluded, whether or not they fill a seat. */
  answered: number
  /** Screens that lack more ratings than there are raters who may give one, where a seen source is a cause. */
  unseen: number
  /** The same where it is not. */
  other: number
}

interface Raters {
  /** Those who may still take screens. */
  available: { id: string; raterId: string }[]
  excludedIds: string[]
}

const hasTried = Prisma.sql`a.purpose = 'real' AND a.state IN ('submitted', 'skipped') AND NOT a.tainted`

/** By screen that hides its source and lacks ratings: how many of these raters have not tried it, but have seen that source. */
async function countSpoilt(studyId: string, raters: Raters['available']): Promise<Map<number, number>> {
  const spoilt = new Map<number, number>()
  let [next, after] = [0, '']
  if (raters.length === 0) return spoilt
  await inShortTransactions(async (tx, size) => {
    for (let left = size; left > 0 && next < raters.length;) {
      const { id, raterId } = raters[next]
      const [page] = await tx.$queryRaw<{ read: number; last: string; screenIds: number[] }[]>`
        WITH seen AS (
          SELECT "textKey", array_agg("assignmentId") AS assignments FROM "Exposure"
          WHERE "raterId" = ${raterId} AND "textKey" > ${after} GROUP BY 1 ORDER BY 1 LIMIT ${left})
        SELECT count(*)::int AS read, max("textKey") AS last, ARRAY(
          SELECT sc.id FROM seen, LATERAL (
            SELECT id FROM "Screen" WHERE "studyId" = ${studyId} AND "sourceKey" = seen."textKey" AND phase < 'withSource' OFFSET 0) sc
          WHERE EXISTS (SELECT FROM "Seat" WHERE "screenId" = sc.id AND NOT filled OFFSET 0)
            AND NOT EXISTS (
              SELECT FROM "Assignment" a WHERE a."screenId" = sc.id AND a."participationId" = ${id}
              AND (${hasTried} OR (a.state = 'open' AND a.id = ALL(seen.assignments))) OFFSET 0)
        ) AS "screenIds" FROM seen`
      for (const screenId of page.screenIds) spoilt.set(screenId, (spoilt.get(screenId) ?? 0) + 1)
      ;[next, after] = page.read < left ? [next + 1, ''] : [next, page.last]
      // A query costs about as much as fifty of its rows.
      left -= page.read + 50
    }
    return next < raters.length
  })
  return spoilt
}

function tallySome(tx: Tx, screenIds: number[], spoilt: Map<number, number>, { available, excludedIds }: Raters) {
  const now = new Date()
  return tx.$queryRaw<(Tally & { expired: number[] | null })[]>`
    SELECT "showsSource", count(*)::int AS items, count(*) FILTER (WHERE filled = seats)::int AS complete,
      sum(seats)::int AS seats, sum(filled)::int AS filled, sum(leased)::int AS leased, sum(answered)::int AS answered,
      count(*) FILTER (WHERE untried - spoilt < seats - filled AND filled < seats AND spoilt > 0)::int AS unseen,
      count(*) FILTER (WHERE untried < seats - filled AND spoilt = 0)::int AS other,
      array_agg(id) FILTER (WHERE expired) AS expired
    FROM unnest(${screenIds}::int[], ${screenIds.map((id) => spoilt.get(id) ?? 0)}::int[]) AS sc(id, spoilt),
    LATERAL (
      SELECT bool_or(phase = 'withSource') AS "showsSource", (SELECT seats FROM "Screen" WHERE id = sc.id) AS seats, count(*) FILTER (WHERE filled) AS filled,
        count(*) FILTER (WHERE "leasedUntil" > ${now}) AS leased, bool_or(NOT filled AND "leasedUntil" < ${now}) AS expired
      FROM "Seat" WHERE "screenId" = sc.id HAVING count(*) > 0) seat,
    LATERAL (
      SELECT
        count(*) FILTER (WHERE a.state = 'submitted' AND a."participationId" NOT IN (SELECT unnest(${excludedIds}::text[]))) AS answered,
        ${available.length}::int - count(*) FILTER (
          WHERE ${hasTried} AND a."participationId" IN (SELECT unnest(${available.map(({ id }) => id)}::text[]))) AS untried
      FROM "Assignment" a WHERE a."screenId" = sc.id AND a.purpose = 'real') assignment
    GROUP BY 1`
}

/** Goes through a launched study's screens in short steps. Those that hide their source come first in the result. */
export async function tallyScreens({ id: studyId, status }: Study, raters: Raters): Promise<Tally[]> {
  const spoilt = await countSpoilt(studyId, raters.available)
  const tallies = new Map<boolean, Tally>()
  let after = -1
  await inShortTransactions(async (tx, size) => {
    const [{ ids, last }] = await tx.$queryRaw<{ ids: number[] | null; last: number }[]>`
      SELECT array_agg(id) AS ids, max(position) AS last FROM (
        SELECT id, position FROM "Screen" WHERE "studyId" = ${studyId} AND purpose = 'real' AND position > ${after}
        ORDER BY position LIMIT ${size}) screens`
    if (!ids) return false
    let rows = await tallySome(tx, ids, spoilt, raters)
    // No event marks the end of a lease, so a late answer that waits for the seat gets it when somebody looks.
    const expired = rows.flatMap((row) => row.expired ?? [])
    if (status !== 'closed' && expired.length > 0) {
      await seatSurplus(tx, expired)
      rows = await tallySome(tx, ids, spoilt, raters)
    }
    for (const { expired: _expired, showsSource, ...counts } of rows) {
      const before = tallies.get(showsSource)
      for (const key of Object.keys(counts) as (keyof typeof counts)[]) counts[key] += before?.[key] ?? 0
      tallies.set(showsSource, { showsSource, ...counts })
    }
    after = last
    return ids.length === size
  })
  return [false, true].flatMap((showsSource) => tallies.get(showsSource) ?? [])
}
