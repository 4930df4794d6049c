import type { Tx } from '../db/client'
import { earlierStudies, type Follower } from './earlier-studies'

export interface EarlierRater {
  raterId: string
  /** In the study that is followed directly, and was excluded from none before it. */
  passed: boolean
}

/**
 * Those who got a screen in any of these studies, or withdrew from one. To pass the first is to get through its
 * practice, answer a screen, fail or skip fewer than a third of its attention checks and not be excluded.
 */
export const earlierRaters = (tx: Tx, studyIds: string[], among?: string[]): Promise<EarlierRater[]> => tx.$queryRaw`
  WITH part AS (
    SELECT "raterId", "excludedAt" IS NOT NULL AS excluded,
      "studyId" = ${studyIds[0] ?? ''} AND qualified IS TRUE AND "screensDone" > 0 AND (
        SELECT count(*) = 0 OR 3 * count(*) FILTER (WHERE passed IS NOT TRUE) < count(*) FROM "Assignment"
        WHERE "participationId" = p.id AND purpose = 'check' AND state IN ('submitted', 'skipped')) AS passed
    FROM "Participation" p WHERE "studyId" = ANY(${studyIds}::text[]) AND "screensServed" > 0
      AND (${among === undefined} OR "raterId" = ANY(${among ?? []}::text[]))
    UNION ALL
    SELECT rater, false, false FROM "Study", unnest(withdrawn) rater
    WHERE id = ANY(${studyIds}::text[]) AND (${among === undefined} OR rater = ANY(${among ?? []}::text[]))
  )
  SELECT "raterId", bool_or(passed) AND NOT bool_or(excluded) AS passed FROM part GROUP BY 1`

/** Those of these raters whom a study keeps out, because of what they did or did not do in the studies before it. */
export async function barredRaters(tx: Tx, study: Follower, raterIds: string[]): Promise<Set<string>> {
  const rule = study.design.follows?.raters ?? 'any'
  if (rule === 'any') return new Set()
  const studyIds = (await earlierStudies(study, tx)).map(({ id }) => id)
  const known = await earlierRaters(tx, studyIds, raterIds)
  if (rule === 'new') return new Set(known.map(({ raterId }) => raterId))
  const admitted = new Set(known.filter(({ passed }) => passed).map(({ raterId }) => raterId))
  return new Set(raterIds.filter((id) => !admitted.has(id)))
}
