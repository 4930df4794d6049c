import { createHash } from 'node:crypto'
import { ratingsVersion } from '../../annotation/counted-ratings'
import { studyRaters } from '../../annotation/study-raters'
import { db } from '../../db/client'
import type { Study } from '../../studies/open-study'

/** Changes whenever a study's results could: with its ratings, its raters, its status and its data set's scores. */
export async function studyVersion(study: Study): Promise<string> {
  const { projectId, datasetId, status, design } = study
  const raters = (await studyRaters(study)).map(({ pseudonym, isMember, exclusion }) => [
    pseudonym,
    isMember,
    exclusion,
  ])
  // Scores arrive only through batches, and those of any data set in the project can score this study's pairs.
  const scores = datasetId && [
    await db().datasetScorer.findMany({ where: { datasetId }, select: { scorerId: true }, orderBy: { metric: 'asc' } }),
    await db().batchPart.aggregate({ where: { batch: { projectId } }, _sum: { done: true }, _count: true }),
    await db().batch.aggregate({ where: { projectId }, _max: { queuedAt: true, finishedAt: true } }),
  ]
  const parts = [await ratingsVersion(study.id), raters, status, study.name, design, scores]
  return createHash('sha256').update(JSON.stringify(parts)).digest('base64url')
}
