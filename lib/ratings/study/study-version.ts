import { createHash } from 'node:crypto'
import { decisionsVersion } from '../../adjudication/decisions'
import { ratingsVersion } from '../../annotation/counted-ratings'
import { studyRaters } from '../../annotation/study-raters'
import { datasetVersion } from '../../corpora/dataset-version'
import { peopleVersion } from '../../pay/sum-up'
import type { Study } from '../../studies/open-study'

/** Changes whenever a study's results could: with its ratings, its raters, its status and its data set's scores. */
export async function studyVersion(study: Study): Promise<string> {
  const { datasetId, status, design } = study
  const raters = (await studyRaters(study)).map(({ pseudonym, isMember, exclusion }) => [
    pseudonym,
    isMember,
    exclusion,
  ])
  const scores = datasetId && (await datasetVersion(datasetId))
  const parts = [
    await ratingsVersion(study.id),
    raters,
    status,
    study.name,
    design,
    scores,
    study.plan,
    study.openRound,
    await peopleVersion(study),
    await decisionsVersion(study),
  ]
  return createHash('sha256').update(JSON.stringify(parts)).digest('base64url')
}
