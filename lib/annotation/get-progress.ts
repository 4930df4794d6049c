import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { db, transaction } from '../db/client'
import type { Actor } from '../projects/actor'
import { openStudy, studyInput, type Study } from '../studies/open-study'
import { realShare } from '../studies/raters-needed'
import { seatSurplus } from './seats'

const partProgressSchema = z
  .object({
    showsSource: z.boolean(),
    items: z.int().describe('Screens.'),
    complete: z.int().describe('Screens with all their ratings.'),
    seats: z.int(),
    filled: z.int(),
    leased: z.int().describe("Seats on a rater's screen just now."),
  })
  .meta({ id: 'PartProgress' })
export type PartProgress = z.output<typeof partProgressSchema>

export const studyProgressSchema = z
  .object({
    parts: z.array(partProgressSchema),
    available: z.int().describe('Raters who may still take screens.'),
    surplus: z.int().describe('Answers that are kept but do not count: late, or given after the source was seen.'),
    shortfalls: z.array(z.string()).describe('Why the study cannot finish with the raters that it has.'),
    hasOpenLink: z.boolean().describe('Whether more raters can join by themselves.'),
  })
  .meta({ id: 'StudyProgress' })
export type StudyProgress = z.output<typeof studyProgressSchema>

const countParts = (studyId: string): Promise<PartProgress[]> => db().$queryRaw`
  SELECT "showsSource", count(*)::int AS items, count(*) FILTER (WHERE filled = seats)::int AS complete,
    sum(seats)::int AS seats, sum(filled)::int AS filled, sum(leased)::int AS leased
  FROM (SELECT phase = 'withSource' AS "showsSource", count(*) AS seats, count(*) FILTER (WHERE filled) AS filled,
          count(*) FILTER (WHERE "leasedUntil" > ${new Date()}) AS leased
        FROM "Seat" WHERE "studyId" = ${studyId} GROUP BY "screenId", phase) screens
  GROUP BY 1 ORDER BY 1`

/** Screens that lack more ratings than there are raters who may give one, and whether a seen source is the cause. */
async function countStuck(
  study: Study,
  available: { id: string; raterId: string }[],
): Promise<{ unseen: number; other: number }> {
  const [stuck] = await db().$queryRaw<{ unseen: number; other: number }[]>`
    WITH available AS (SELECT * FROM unnest(${available.map(({ id }) => id)}::text[], ${available.map(({ raterId }) => raterId)}::text[]) p(id, "raterId")),
    lacking AS (SELECT "screenId", count(*) AS missing FROM "Seat" WHERE "studyId" = ${study.id} AND NOT filled GROUP BY 1),
    barred AS (
      SELECT a."screenId", a."participationId" AS id, false AS seen FROM "Assignment" a JOIN available p ON p.id = a."participationId"
      WHERE a.purpose = 'real' AND a.state IN ('submitted', 'skipped') AND NOT a.tainted
      UNION ALL
      SELECT sc.id, p.id, true FROM available p JOIN "Exposure" e ON e."raterId" = p."raterId"
      JOIN "Screen" sc ON sc."studyId" = ${study.id} AND sc."sourceKey" = e."textKey" AND sc.phase < 'withSource'
      WHERE NOT EXISTS (SELECT FROM "Assignment" own WHERE own.id = e."assignmentId" AND own."screenId" = sc.id AND own.state = 'open')
    ),
    tally AS (
      SELECT missing, ${available.length}::int - count(DISTINCT id) AS eligible, ${available.length}::int - count(DISTINCT id) FILTER (WHERE NOT seen) AS untried
      FROM lacking LEFT JOIN barred USING ("screenId") GROUP BY "screenId", missing
    )
    SELECT count(*) FILTER (WHERE eligible < missing AND eligible < untried)::int AS unseen,
           count(*) FILTER (WHERE eligible < missing AND eligible = untried)::int AS other FROM tally`
  return stuck
}

/** No event marks the end of a lease, so a late answer that waits for the seat gets it when somebody looks. */
async function settleExpiredLeases(studyId: string): Promise<void> {
  const expired = await db().seat.findMany({ where: { studyId, filled: false, leasedUntil: { lt: new Date() } } })
  if (expired.length > 0)
    await transaction((tx) =>
      seatSurplus(
        tx,
        expired.map(({ screenId }) => screenId),
      ),
    )
}

const screensNeed = (count: number): string =>
  count === 1 ? '1 screen needs' : `${count.toLocaleString('en')} screens need`

export async function getProgress(actor: Actor, input: z.input<typeof studyInput>): Promise<StudyProgress> {
  const study = await openStudy(actor, parseInput(studyInput, input), 'viewer')
  const { id: studyId, design } = study
  if (study.status !== 'closed') await settleExpiredLeases(studyId)
  const parts = study.status === 'draft' ? [] : await countParts(studyId)
  const available = await db().participation.findMany({
    where: {
      studyId,
      excludedAt: null,
      finishedAt: null,
      linkHash: { not: null },
      screensDone: { lt: design.quota ?? undefined },
      OR: [{ qualified: null }, { qualified: true }],
    },
    select: { id: true, raterId: true, screensDone: true },
  })
  const answered = await db().assignment.count({
    where: { purpose: 'real', state: 'submitted', participation: { studyId, excludedAt: null } },
  })
  const filled = parts.reduce((sum, part) => sum + part.filled, 0)
  const missing = parts.reduce((sum, part) => sum + part.seats, 0) - filled
  const { unseen, other } = missing > 0 ? await countStuck(study, available) : { unseen: 0, other: 0 }
  const quota = design.quota ?? Infinity
  const capacity = Math.ceil(
    available.reduce((sum, { screensDone }) => sum + (quota - screensDone) * realShare(design), 0),
  )

  const shortfalls = [
    unseen > 0 && `${screensNeed(unseen)} a rater who has not seen their source.`,
    other > 0 && `${screensNeed(other)} more raters than are left to rate them.`,
    design.quota !== null &&
      capacity < missing &&
      `The raters’ quotas cover about ${capacity} of the ${missing} missing answers. That takes at least ${Math.ceil((missing - capacity) / (quota * realShare(design)))} more raters.`,
  ].filter((shortfall) => typeof shortfall === 'string')
  return {
    parts,
    available: available.length,
    surplus: Math.max(0, answered - filled),
    shortfalls,
    hasOpenLink: study.openLinkHash !== null,
  }
}
