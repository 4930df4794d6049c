import { LRUCache } from 'lru-cache'
import { sum } from 'simple-statistics'
import { Prisma, type Tx } from '../db/client'
import { realShare } from '../studies/raters-needed'
import { couldTake } from './eligibility'
import { presentSince } from './ending'
import { countRemaining } from './find-screens'
import { seatSurplus } from './seats'
import type { Visit } from './visit'

// Whether a study has work for one more person. Everyone at work is promised the rest of their quota, and a newcomer
// is let in only if seats remain beyond that. Without a quota, the promise is one screen.

/** Promises count up to this many screens, which bounds the seats that an arrival has to count. */
const MOST_PROMISED = 1000
/** With fewer open screens than this, it matters who may still take which. */
const fewScreens = (quota: number): number => Math.min(500, 10 * quota)
/** After finding work for twice this many, so many are let in without another count. */
const AHEAD = 50

/** The others in the study. */
export interface Census {
  /** Places of those from the open link who are working or have completed. */
  taken: number
  working: number
  /** Screens that those at work lack to their quota, and to half of it. */
  toQuota: number
  toHalf: number
  /** Changes with whatever could make room. */
  version: string
}

interface Supply {
  missing: number
  screens: number
  /** The first of those screens, and those whose lease has run out. */
  screenIds: number[]
  expired: number[]
}

const quotaOf = ({ design }: Visit): number => Math.min(design.quota ?? 1, MOST_PROMISED)

/** The other participations `p`, with whether they are at work and how many screens they are still owed. */
function others(visit: Visit): Prisma.Sql {
  const { studyId, participationId, design, now } = visit
  const unfinished = Prisma.sql`ending IS NULL AND coalesce("screensDone" < ${design.quota}::int, true)`
  return Prisma.sql`(
    SELECT *, ending = 'completed' OR (ending IS NULL AND "screensDone" >= ${design.quota}::int) AS completed,
      ${unfinished} AND "excludedAt" IS NULL AND "linkHash" IS NOT NULL AND qualified IS NOT false
        AND "seenAt" > ${presentSince(design, now)} AND ("viaOpenLink" OR "startedAt" IS NOT NULL) AS working,
      least(coalesce(${design.quota}::int - "screensDone", 1), ${MOST_PROMISED}) AS owed
    FROM "Participation" WHERE "studyId" = ${studyId} AND id <> ${participationId}) p`
}

export async function takeCensus(tx: Tx, visit: Visit): Promise<Census> {
  const [census] = await tx.$queryRaw<Census[]>`
    SELECT count(*) FILTER (WHERE "viaOpenLink" AND (working OR completed))::int AS taken,
      count(*) FILTER (WHERE working)::int AS working,
      coalesce(sum(owed) FILTER (WHERE working), 0)::float8 AS "toQuota",
      coalesce(sum(greatest(0, owed - ${Math.floor(quotaOf(visit) / 2)}::int)) FILTER (WHERE working), 0)::float8 AS "toHalf",
      concat_ws(' ', sum(submissions), count("excludedAt"), count("arrivedAt"), count(*) FILTER (WHERE working)) AS version
    FROM ${others(visit)}`
  return census
}

/** A screen that nobody has taken yet has one row for all its seats, so this may understate. */
async function hasOpenSeats(tx: Tx, { studyId }: Visit, count: number): Promise<boolean> {
  const found = await tx.$queryRaw<unknown[]>`
    SELECT true AS found FROM "Seat" WHERE "studyId" = ${studyId} AND filled = false
    ORDER BY phase, position OFFSET ${Math.ceil(count)} LIMIT 1`
  return found.length > 0
}

async function countSupply(tx: Tx, visit: Visit): Promise<Supply> {
  const [supply] = await tx.$queryRaw<Supply[]>`
    SELECT coalesce(sum(lacking), 0)::int AS missing, count(*)::int AS screens,
      coalesce((array_agg(id))[1:${fewScreens(quotaOf(visit))}::int], '{}') AS "screenIds",
      coalesce(array_agg(id) FILTER (WHERE expired), '{}') AS expired
    FROM (
      SELECT id, expired, CASE WHEN rows = 1 AND NOT EXISTS (SELECT FROM "Seat" WHERE "screenId" = open.id AND number = 2 OFFSET 0)
        THEN (SELECT seats FROM "Screen" WHERE id = open.id) ELSE rows END AS lacking
      FROM (
        SELECT "screenId" AS id, count(*) AS rows, bool_or("leasedUntil" < ${visit.now}) AS expired
        FROM "Seat" WHERE "studyId" = ${visit.studyId} AND filled = false GROUP BY 1) open) screens`
  // An answer may be waiting for a dropout's seat, which is then no work for anybody.
  if (supply.expired.length > 0 && (await seatSurplus(tx, supply.expired)) > 0) return countSupply(tx, visit)
  return supply
}

interface Reach {
  workers: { owed: number; screens: number }[]
  /** A screen lacks more answers than there are people at work who may give one. */
  short: boolean | null
}

async function reachOfWorkers(tx: Tx, visit: Visit, screenIds: number[]): Promise<Reach> {
  const worker = { participationId: Prisma.sql`p.id`, raterId: Prisma.sql`p."raterId"` }
  const [reach] = await tx.$queryRaw<Reach[]>`
    WITH sc AS MATERIALIZED (SELECT * FROM "Screen" WHERE id = ANY(${screenIds}::int[])),
    p AS MATERIALIZED (SELECT id, "raterId", owed FROM ${others(visit)} WHERE working),
    able AS MATERIALIZED (
      SELECT p.id AS worker, p.owed, sc.id AS screen FROM p, sc WHERE (${couldTake(worker)})
        OR EXISTS (SELECT FROM "Seat" WHERE "participationId" = p.id AND "screenId" = sc.id AND NOT filled OFFSET 0))
    SELECT (SELECT coalesce(json_agg(w), '[]') FROM (SELECT owed, count(*) AS screens FROM able GROUP BY worker, owed) w) AS workers,
      bool_or(seats - (SELECT count(*) FROM "Seat" WHERE "screenId" = sc.id AND filled) > coalesce(hands, 0)) AS short
    FROM sc LEFT JOIN (SELECT screen, count(*) AS hands FROM able GROUP BY 1) covered ON screen = sc.id`
  return reach
}

interface Room {
  free: boolean
  /** Open screens. Infinity stands for more than anyone's quota. */
  screens: number
}

async function measureRoom(tx: Tx, visit: Visit, census: Census, capped: boolean): Promise<Room> {
  const [share, quota] = [realShare(visit.design), quotaOf(visit)]
  const { missing, screens, screenIds } = await countSupply(tx, visit)
  if (missing === 0) return { free: false, screens }
  const reach = screens === screenIds.length ? await reachOfWorkers(tx, visit, screenIds) : undefined
  const promised = (total: number, less: number): number =>
    reach
      ? sum(reach.workers.map((worker) => Math.min(worker.screens, Math.max(0, worker.owed - less) * share)))
      : Math.min(total * share, census.working * screens)
  const needed = Boolean(reach?.short) || missing - promised(census.toQuota, 0) >= 0.5
  // A researcher who names more places than the work needs gets them, as long as each still has half a quota.
  const half = Math.min(screens, Math.ceil(quota / 2) * share)
  const affordable = capped && missing - promised(census.toHalf, Math.floor(quota / 2)) >= half
  return { free: needed || affordable, screens }
}

/** A crowd arrives within seconds, and most of it can be answered from the last count. */
const ample = new LRUCache<string, number>({ max: 1000, ttl: 2000 })
const measured = new LRUCache<string, Room>({ max: 1000, ttl: 1000 })

async function roomOf(tx: Tx, visit: Visit, census: Census, capped: boolean): Promise<Room> {
  const { studyId, openRound, design } = visit
  const plenty = { free: true, screens: Infinity }
  if (census.working < (ample.get(studyId) ?? 0)) return plenty
  const key = `${studyId} ${openRound} ${capped} ${census.version} ${visit.screensServed > 0 ? visit.participationId : ''}`
  const known = measured.get(key)
  if (known) return known
  if (await hasOpenSeats(tx, visit, (census.toQuota + 2 * AHEAD * quotaOf(visit)) * realShare(design))) {
    ample.set(studyId, census.working + AHEAD)
    return plenty
  }
  const room = await measureRoom(tx, visit, census, capped)
  measured.set(key, room)
  return room
}

/** `none` means that every seat of the open rounds is filled. Call it under the study's lock of admissions. */
export async function workFor(
  tx: Tx,
  visit: Visit,
  census: Census,
  capped: boolean,
): Promise<'enough' | 'too-little' | 'none'> {
  const { free, screens } = await roomOf(tx, visit, census, capped)
  if (!free) return screens === 0 ? 'none' : 'too-little'
  // Someone who saw the sources in another study may be unable to take what is left.
  const fair = visit.screensDone > 0 ? 1 : Math.ceil(Math.min(quotaOf(visit) * realShare(visit.design), screens) / 2)
  return (await countRemaining(tx, visit, fair)) >= fair ? 'enough' : 'too-little'
}
