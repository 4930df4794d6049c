import { z } from 'zod'
import type { RaterOutcome } from '../annotation/outcomes'
import { screenBatches } from '../annotation/screen-batches'
import { db } from '../db/client'

export const workTimeSchema = z.object({
  start: z.date().nullable().describe('When they opened the welcome page, or passed it if that was much later.'),
  end: z.date().nullable().describe('When they last answered or skipped a screen. Null while they are working.'),
  totalSeconds: z.int().nullable().describe('From start to end.'),
  activeSeconds: z
    .int()
    .nullable()
    .describe('On screens, with practice and corrections, but without breaks. Null if no browser measured it.'),
})
export type WorkTime = z.output<typeof workTimeSchema>

interface Answering {
  lastAt: Date
  activeMs: number | null
}

/** When each rater last answered, and how long their browser saw them at work, by the participation's id. */
export async function readAnswering(raters: { id: string; screensServed: number }[]): Promise<Map<string, Answering>> {
  const sums = new Map<string, Answering>()
  for (const screens of screenBatches(raters)) {
    const rows = await db().$queryRaw<(Answering & { id: string })[]>`
      SELECT a."participationId" AS id, max(s.at) AS "lastAt", sum(s."activeMs")::float8 AS "activeMs"
      FROM ${screens}, LATERAL (SELECT * FROM "Submission" WHERE "assignmentId" = a.id OFFSET 0) s GROUP BY 1`
    for (const { id, lastAt, activeMs } of rows) {
      const earlier = sums.get(id) ?? { lastAt, activeMs: null }
      sums.set(id, {
        lastAt: lastAt > earlier.lastAt ? lastAt : earlier.lastAt,
        activeMs: activeMs === null ? earlier.activeMs : activeMs + (earlier.activeMs ?? 0),
      })
    }
  }
  return sums
}

/** Reading the guidelines is work. Whoever took longer than this to begin was away in between. */
const LONGEST_WELCOME_SECONDS = 30 * 60

const secondsBetween = (from: Date, to: Date): number => Math.max(1, Math.ceil((to.getTime() - from.getTime()) / 1000))

export function workTime({ arrivedAt, startedAt, endedAt }: RaterOutcome, answering?: Answering): WorkTime {
  const wasAway = arrivedAt && startedAt && secondsBetween(arrivedAt, startedAt) > LONGEST_WELCOME_SECONDS
  const start = wasAway ? startedAt : arrivedAt
  // The last page may be opened days after the last answer.
  const end = endedAt && (answering?.lastAt ?? endedAt)
  const totalSeconds = start && end && secondsBetween(start, end)
  const activeMs = answering?.activeMs ?? null
  // Two tabs can each count the same minute.
  const activeSeconds = activeMs === null ? null : Math.min(Math.ceil(activeMs / 1000), totalSeconds ?? Infinity)
  return { start, end, totalSeconds, activeSeconds }
}
