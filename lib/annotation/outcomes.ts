import { db, Prisma } from '../db/client'
import type { Participation } from '../db/generated/client'
import type { Study } from '../studies/open-study'
import { hasMoreRounds } from '../studies/study-plan'
import { couldTake } from './eligibility'
import { OUTCOME_OF, presentSince, type Ending, type Outcome } from './ending'

export interface RaterOutcome {
  outcome: Outcome
  /** Null for those who have not reached a last page, and for those whom an exclusion stopped. */
  ending: Ending | null
  /** When they first had a place, and so could see the welcome page. */
  arrivedAt: Date | null
  /** When they passed the welcome page. */
  startedAt: Date | null
  /** When they reached their last page, or were last at work. Null while they are invited or working. */
  endedAt: Date | null
}

type Stored = Participation & {
  answeredAt: Date | null
  /** For someone with a personal link: they have a screen open, or could still get one. */
  hasWork: boolean | null
}

/** The end of someone with a personal link is not stored, since they can come back for seats that reopen. */
function endingOf(rater: Stored, study: Study): Ending | null {
  const { design } = study
  if (rater.ending) return rater.ending as Ending
  if (rater.qualified === false) return 'failed-practice'
  if (rater.screensDone >= (design.quota ?? Infinity)) return 'completed'
  if (rater.viaOpenLink || !rater.startedAt || rater.excludedAt) return null
  if (hasMoreRounds(study) || rater.hasWork) return null
  if (rater.screensDone > 0) return 'completed'
  return rater.screensServed > design.practice.length + rater.retries ? 'skipped-all' : 'full'
}

function outcomeWithoutEnding(rater: Stored, since: Date): Outcome {
  const seenAt = rater.seenAt ?? rater.startedAt
  if (rater.excludedAt) return 'screened-out'
  if (!(rater.viaOpenLink ? seenAt : rater.startedAt)) return 'invited'
  return rater.linkHash && seenAt! > since ? 'working' : 'left'
}

/** What became of a study's raters, or of some of them, by the participation's id. The caller checks permission. */
export async function outcomesOf(study: Study, only?: string[]): Promise<Map<string, RaterOutcome>> {
  const eligible = couldTake({ participationId: Prisma.sql`p.id`, raterId: Prisma.sql`p."raterId"` })
  const raters = await db().$queryRaw<Stored[]>`
    SELECT p.*, CASE WHEN p."finishedAt" IS NULL THEN (
      SELECT max(at) FROM "Submission" WHERE "assignmentId" = (
        SELECT id FROM "Assignment" WHERE "participationId" = p.id AND revision > 0 ORDER BY sequence DESC LIMIT 1)
    ) END AS "answeredAt", CASE WHEN NOT p."viaOpenLink" AND p."startedAt" IS NOT NULL THEN
      (SELECT state = 'open' FROM "Assignment" WHERE "participationId" = p.id ORDER BY sequence DESC LIMIT 1) OR (
        SELECT true FROM "Seat" s, LATERAL (SELECT FROM "Screen" sc WHERE sc.id = s."screenId" AND ${eligible} OFFSET 0) sc
        WHERE s."studyId" = ${study.id} AND s.filled = false ORDER BY s.phase, s.position LIMIT 1)
    END AS "hasWork"
    FROM "Participation" p WHERE "studyId" = ${study.id} ${only ? Prisma.sql`AND id = ANY(${only}::text[])` : Prisma.empty}`
  const since = presentSince(study.design, new Date())
  const outcomes = new Map<string, RaterOutcome>()
  for (const rater of raters) {
    const ending = endingOf(rater, study)
    const outcome = ending ? OUTCOME_OF[ending] : outcomeWithoutEnding(rater, since)
    const { arrivedAt, startedAt, finishedAt, answeredAt, seenAt } = rater
    const over = outcome !== 'invited' && outcome !== 'working'
    // Someone who came back too late stopped working long before they were told.
    const toldAt = ending === 'place-lost' ? seenAt : finishedAt
    const endedAt = over ? (toldAt ?? answeredAt ?? seenAt ?? startedAt) : null
    outcomes.set(rater.id, { outcome, ending, arrivedAt: arrivedAt ?? startedAt, startedAt, endedAt })
  }
  return outcomes
}
