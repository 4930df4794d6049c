import { db, Prisma, transaction } from '../db/client'
import { inShortTransactions } from '../operations/steps'
import { POSITIONS } from '../studies/lay-out'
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
  /** Screens that lack more ratings than there are raters who may give one, where a seen source is a cause. */
  unseen: number
  /** The same where it is not. */
  other: number
  /** The most raters that one screen lacks. */
  lacking: number
}

interface Rater {
  id: string
  raterId: string
  screensServed: number
}

interface Raters {
  /** Those who may still take screens. */
  available: Rater[]
  /** Those who have answered, and are not excluded. */
  counted: Rater[]
}

/** By a screen's position: how many of the available raters cannot take it, although they fill none of its seats. */
type Barred = Map<number, number>

const ROWS_PER_QUERY = 5000

const hasTried = Prisma.sql`a.purpose = 'real' AND a.state IN ('submitted', 'skipped') AND NOT a.tainted`

/** For screens that hide their source and lack ratings: the raters who have not tried them, but have seen that source. */
async function countSpoilt(studyId: string, raters: Rater[]): Promise<Barred> {
  const spoilt: Barred = new Map()
  const open = { studyId, filled: false, phase: { not: 'withSource' } } as const
  if (raters.length === 0 || !(await db().seat.findFirst({ where: open, select: { number: true } }))) return spoilt
  let [next, after] = [0, '']
  await inShortTransactions(async (tx, size) => {
    for (let left = size; left > 0 && next < raters.length;) {
      const { id, raterId } = raters[next]
      const [page] = await tx.$queryRaw<{ read: number; last: string; positions: number[] }[]>`
        WITH seen AS (
          SELECT "textKey", array_agg("assignmentId") AS assignments FROM "Exposure"
          WHERE "raterId" = ${raterId} AND "textKey" > ${after} GROUP BY 1 ORDER BY 1 LIMIT ${left})
        SELECT count(*)::int AS read, max("textKey") AS last, ARRAY(
          SELECT sc.position FROM seen, LATERAL (
            SELECT id, position FROM "Screen" WHERE "studyId" = ${studyId} AND "sourceKey" = seen."textKey" AND phase < 'withSource' OFFSET 0) sc
          WHERE EXISTS (SELECT FROM "Seat" WHERE "screenId" = sc.id AND NOT filled OFFSET 0)
            AND NOT EXISTS (
              SELECT FROM "Assignment" a WHERE a."screenId" = sc.id AND a."participationId" = ${id}
              AND (${hasTried} OR (a.state = 'open' AND a.id = ALL(seen.assignments))) OFFSET 0)
        ) AS positions FROM seen`
      for (const position of page.positions) spoilt.set(position, (spoilt.get(position) ?? 0) + 1)
      ;[next, after] = page.read < left ? [next + 1, ''] : [next, page.last]
      // A query costs about as much as fifty of its rows.
      left -= page.read + 50
    }
    return next < raters.length
  })
  return spoilt
}

/** An answer or a skip that fills no seat. */
interface Unseated {
  participationId: string
  screenId: number
  position: number
  submitted: boolean
  tainted: boolean
  /** A lease on its screen has run out. */
  expired: boolean
}

async function findUnseated(raters: Rater[]): Promise<Unseated[]> {
  const found: Unseated[] = []
  for (let next = 0; next < raters.length;) {
    const ids = []
    for (let rows = 0; rows < ROWS_PER_QUERY && next < raters.length; rows += raters[next++].screensServed)
      ids.push(raters[next].id)
    const some = await db().$queryRaw<Unseated[]>`
      SELECT a."participationId", a."screenId", a.state = 'submitted' AS submitted, a.tainted,
        (SELECT position FROM "Screen" WHERE id = a."screenId"),
        EXISTS (SELECT FROM "Seat" WHERE "screenId" = a."screenId" AND NOT filled AND "leasedUntil" < ${new Date()} OFFSET 0) AS expired
      FROM unnest(${ids}::text[]) AS p(id), LATERAL (
        SELECT "screenId" FROM "Assignment" WHERE "participationId" = p.id AND purpose = 'real' AND state IN ('submitted', 'skipped')
        EXCEPT SELECT "screenId" FROM "Seat" WHERE "participationId" = p.id AND filled) loose,
      LATERAL (SELECT * FROM "Assignment" WHERE "screenId" = loose."screenId" AND "participationId" = p.id AND purpose = 'real' OFFSET 0) a`
    for (const row of some) found.push(row)
  }
  return found
}

/** No event marks the end of a lease, so a late answer that waits for the seat gets it when somebody looks. */
async function settleSurplus({ status }: Study, raters: Rater[]): Promise<Unseated[]> {
  const unseated = await findUnseated(raters)
  const due = unseated.filter((each) => each.expired && each.submitted && !each.tainted).map(({ screenId }) => screenId)
  if (status === 'closed' || due.length === 0) return unseated
  while (due.length > 0) await transaction((tx) => seatSurplus(tx, due.splice(0, 50)))
  return findUnseated(raters)
}

/** The screens from one position up to another. Their seats are read as one range of an index, which keeps it quick. */
function tallyStretch(studyId: string, [from, until]: number[], available: string[], tried: Barred, spoilt: Barred) {
  const marked = [...new Set([...tried.keys(), ...spoilt.keys()].filter((at) => at >= from && at < until))]
  const counts = (barred: Barred): number[] => marked.map((position) => barred.get(position) ?? 0)
  return db().$queryRaw<Tally[]>`
    SELECT "showsSource", count(*)::int AS items, count(*) FILTER (WHERE filled = seats)::int AS complete,
      sum(seats)::int AS seats, sum(filled)::int AS filled, sum(leased)::int AS leased,
      count(*) FILTER (WHERE filled < seats AND lacking > 0 AND spoilt > 0)::int AS unseen,
      count(*) FILTER (WHERE filled < seats AND lacking > 0 AND spoilt = 0)::int AS other,
      coalesce(max(lacking) FILTER (WHERE filled < seats), 0)::int AS lacking
    FROM (
      SELECT bool_or(shows) AS "showsSource", sum(seats) AS seats, sum(filled) AS filled, sum(leased) AS leased, sum(spoilt) AS spoilt,
        sum(seats - filled + tried + spoilt) - ${available.length}::int AS lacking
      FROM (
        SELECT position, NULL::boolean AS shows, seats, 0 AS filled, 0 AS leased, 0 AS tried, 0 AS spoilt FROM "Screen"
        WHERE "studyId" = ${studyId} AND purpose = 'real' AND position >= ${from} AND position < ${until}
        UNION ALL
        SELECT position, phase = 'withSource', 0, filled::int, coalesce("leasedUntil" > ${new Date()}, false)::int,
          (filled AND coalesce("participationId" IN (SELECT unnest(${available}::text[])), false))::int, 0
        FROM unnest('{true,false}'::boolean[]) AS f(state), unnest(enum_range(NULL::"Phase")) AS ph(kind), LATERAL (
          SELECT position, phase, filled, "leasedUntil", "participationId" FROM "Seat"
          WHERE "studyId" = ${studyId} AND filled = state AND phase = kind AND position >= ${from} AND position < ${until} OFFSET 0) s
        UNION ALL
        SELECT position, NULL, 0, 0, 0, tried, spoilt
        FROM unnest(${marked}::int[], ${counts(tried)}::int[], ${counts(spoilt)}::int[]) AS m(position, tried, spoilt)
      ) rows GROUP BY position
    ) screens WHERE "showsSource" IS NOT NULL GROUP BY 1`
}

/** Goes through the screens of a launched study's open rounds. Those that hide their source come first in the result. */
export async function tallyScreens(study: Study, raters: Raters): Promise<{ tallies: Tally[]; surplus: number }> {
  const available = raters.available.map(({ id }) => id)
  const unseated = await settleSurplus(study, raters.counted)
  const spoilt = await countSpoilt(study.id, raters.available)
  const [tried, isAvailable] = [new Map<number, number>(), new Set(available)]
  for (const { participationId, position, tainted } of unseated)
    if (isAvailable.has(participationId) && !tainted) tried.set(position, (tried.get(position) ?? 0) + 1)

  const tallies = new Map<boolean, Tally>()
  const screensPerQuery = Math.ceil((4 * ROWS_PER_QUERY) / (1 + study.design.ratersPerItem))
  for (let from = 0; from < POSITIONS;) {
    const [{ until }] = await db().$queryRaw<{ until: number }[]>`
      SELECT coalesce((
        SELECT position FROM "Screen" WHERE "studyId" = ${study.id} AND purpose = 'real' AND position > ${from}
        ORDER BY position OFFSET ${screensPerQuery} LIMIT 1), ${POSITIONS}::int) AS until`
    for (const { showsSource, lacking, ...counts } of await tallyStretch(
      study.id,
      [from, until],
      available,
      tried,
      spoilt,
    )) {
      const before = tallies.get(showsSource)
      for (const key of Object.keys(counts) as (keyof typeof counts)[]) counts[key] += before?.[key] ?? 0
      tallies.set(showsSource, { showsSource, lacking: Math.max(lacking, before?.lacking ?? 0), ...counts })
    }
    from = until
  }
  return {
    tallies: [false, true].flatMap((showsSource) => tallies.get(showsSource) ?? []),
    surplus: unseated.filter(({ submitted }) => submitted).length,
  }
}
