import { countedRatings } from '../../annotation/counted-ratings'
import { studyRaters } from '../../annotation/study-raters'
import { db } from '../../db/client'
import type { Cell } from '../../formats/write-csv'
import { projectUnnamer, withUnnamedReasons } from '../../projects/identities'
import { extensionsOf } from '../../studies/extensions'
import { studyOf } from '../../studies/open-study'
import { readPlan } from '../../studies/study-plan'
import type { Rater } from '../evaluation'
import { ratingLayout } from '../files/rating-rows'
import type { RatingTable } from '../files/write-ratings'
import { studyUnit } from './study-unit'

/** A study's raters as reports know them: by pseudonym, with what a reader must be told. */
export async function reportedRaters(study: { id: string; projectId: string }): Promise<Map<string, Rater>> {
  const raters = (await studyRaters(study)).map(({ pseudonym: name, isMember, simulated, exclusion }) => ({
    name,
    member: isMember,
    simulated,
    excluded: exclusion?.reason,
  }))
  const unnamed = withUnnamedReasons(raters, await projectUnnamer(study.projectId))
  return new Map(unnamed.map((rater) => [rater.name, rater]))
}

/** A study's ratings straight from the database, a page at a time, so that memory does not grow with their number. */
export async function streamRatings(
  studyId: string,
  includeExcluded: boolean,
): Promise<RatingTable & { simulated: boolean }> {
  const study = studyOf(await db().study.findUniqueOrThrow({ where: { id: studyId } }))
  const plan = readPlan(study.plan)
  const raters = await reportedRaters(study)
  const wanted = [...raters.values()].filter(({ excluded }) => includeExcluded || excluded === undefined)
  const { headers, rowsOf } = ratingLayout({
    criteria: study.design.criteria,
    raters: wanted,
    fields: [
      'source',
      'output',
      ...(plan?.fields ?? []),
      ...(extensionsOf(study).length > 0 ? (['round'] as const) : []),
    ],
    columns: plan?.columns ?? [],
  })
  async function* rows(): AsyncGenerator<Cell[]> {
    for await (const page of countedRatings(study.id, { includeExcluded })) {
      for (const counted of page) {
        const unit = studyUnit(counted, study)
        for (const { rater: name, ...rating } of counted.ratings) {
          // Someone may have joined since the export began.
          yield* rowsOf(unit, { ...rating, rater: raters.get(name) ?? { name } })
        }
      }
    }
  }
  return { headers, rows: rows(), simulated: wanted.some(({ simulated }) => simulated) }
}
