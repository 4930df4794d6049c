import { createHash } from 'node:crypto'
import { isFreeText } from '@/core/questions/question'
import { db, Prisma } from '../db/client'
import { projectUnnamer } from '../projects/identities'
import { chancesAfterExtension } from '../studies/chances-after-extension'
import { countSeats } from '../studies/count-seats'
import { readDesign } from '../studies/design'
import { extensionsOf, lastRound } from '../studies/extensions'
import { readPlan } from '../studies/study-plan'
import { countedRating, type CountedRating, type StoredRating } from './counted-rating'

export interface CountedUnit {
  id: number
  item: string
  source: string
  output: string
  /** A rating counts for the mean of each, and once for agreement. */
  systems: string[]
  pairId: number | null
  references: string[] | null
  columns: Record<string, string> | null
  chance: number | null
  round: number
  ratings: CountedRating[]
}

const UNITS_PER_PAGE = 500

/**
 * The one function that says which ratings count: the latest revision of an answer that fills a seat. That leaves out
 * practice, checks, repeats, surplus, excluded raters and texts rated alone after their source was seen.
 * `includeExcluded` adds the excluded raters' real answers. Yields every real unit, rated or not, a page at a time,
 * or only those of `unitIds`.
 */
export async function* countedRatings(
  studyId: string,
  { includeExcluded = false, unitIds }: { includeExcluded?: boolean; unitIds?: number[] } = {},
): AsyncGenerator<CountedUnit[]> {
  // The units of a draft belong to a launch that has not ended.
  const study = await db().study.findFirst({ where: { id: studyId, status: { not: 'draft' } } })
  if (!study) return
  const design = readDesign(study.design)
  const { criteria } = design
  // An extension changes the chances of the earlier sources too.
  const chance =
    extensionsOf(study).length > 0
      ? Prisma.sql`(${(await chancesAfterExtension(study, readPlan(study.plan)?.strata)) ?? []}::float8[])[u.stratum + 1]`
      : Prisma.sql`u.chance`
  const questions = new Map(criteria.map((criterion) => [criterion.name, criterion]))
  const unname = criteria.some(isFreeText) ? await projectUnnamer(study.projectId) : (text: string) => text
  const details = criteria.every(({ kind }) => kind === 'scale')
    ? Prisma.empty
    : Prisma.sql`, 'value', r.value, 'screen', a."screenId", 'position', array_position(a."unitIds", u.id) - 1`
  const wanted = unitIds ? Prisma.sql`AND u.id = ANY(${unitIds}::int[])` : Prisma.empty
  for (let after = 0; ;) {
    const units = await db().$queryRaw<(Omit<CountedUnit, 'ratings'> & { ratings: StoredRating[] })[]>`
      SELECT u.id, u.item, u.source, u.output, u.systems, u."pairId", u."references", u.columns, ${chance} AS chance, u.round, (
        SELECT coalesce(json_agg(json_build_object('rater', w.pseudonym, 'criterion', r.criterion, 'score', r.score ${details})
                                 ORDER BY w.pseudonym, r.criterion, a."screenId"), '[]')
        FROM "Rating" r
        JOIN "Assignment" a ON a.id = r."assignmentId" AND a.revision = r.revision
        JOIN "Participation" p ON p.id = a."participationId"
        JOIN "Rater" w ON w.id = p."raterId"
        WHERE r."unitId" = u.id AND a.purpose = 'real' AND NOT a.tainted
          AND CASE WHEN p."excludedAt" IS NOT NULL THEN ${includeExcluded}::boolean
              ELSE EXISTS (SELECT FROM "Seat" s WHERE s."screenId" = a."screenId" AND s."participationId" = p.id AND s.filled OFFSET 0) END
      ) AS ratings
      FROM "Unit" u WHERE u."studyId" = ${studyId} AND u.id > ${after} AND cardinality(u.systems) > 0
        AND u.round <= ${lastRound({ ...study, design })} ${wanted}
      ORDER BY u.id LIMIT ${UNITS_PER_PAGE}`
    const page = units.map(({ ratings, ...unit }) => ({
      ...unit,
      ratings: ratings.map((stored) => countedRating(stored, questions.get(stored.criterion)!, unname)),
    }))
    if (page.length > 0) yield page
    if (units.length < UNITS_PER_PAGE) return
    after = units[units.length - 1].id
  }
}

/** Changes whenever `countedRatings` might, and reads no rating. */
export async function ratingsVersion(studyId: string): Promise<string> {
  const select = { id: true, submissions: true, excludedAt: true, exclusionReason: true }
  const raters = await db().participation.findMany({ where: { studyId }, select, orderBy: { id: 'asc' } })
  const { filledSeats } = await countSeats(studyId)
  // While an excluded rater's seats pass to surplus answers, no other number changes.
  const excludedIds = raters.filter(({ excludedAt }) => excludedAt).map(({ id }) => id)
  const passing = await db().seat.count({ where: { participationId: { in: excludedIds } } })
  return createHash('sha256')
    .update(JSON.stringify([filledSeats, passing, raters]))
    .digest('base64url')
}
