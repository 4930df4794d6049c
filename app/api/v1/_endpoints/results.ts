import { pageOf } from '@/core/fields'
import { ratedTextSchema } from '@/lib/analysis/browse/rated-texts'
import { scatterSchema } from '@/lib/analysis/browse/scatter'
import { reportSchema } from '@/lib/analysis/report'

import { deleteRatingSet } from '@/lib/ratings/imported/delete-rating-set'
import { ratingSetInput } from '@/lib/ratings/imported/find-rating-set'
import { listedRatingSetSchema, listRatingSets, listRatingSetsInput } from '@/lib/ratings/imported/list-rating-sets'
import { previewRatings, previewRatingsInput, ratingsPreviewSchema } from '@/lib/ratings/imported/preview-ratings'
import { mediaTypes } from '@/lib/reports/export-names'
import { addScores, addScoresInput, addScoresReply } from '@/lib/results/add-scores'
import { exportOptions, exportResults } from '@/lib/results/export-results'
import { getResults, resultsOptions } from '@/lib/results/get-results'
import { getScatter, scatterOptions } from '@/lib/results/get-scatter'
import { importRatings, importRatingsInput, importRatingsReply } from '@/lib/results/import-ratings'
import { listRatedTexts, ratedTextsOptions } from '@/lib/results/list-rated-texts'
import { planSchema, planStudy, planStudyInput } from '@/lib/results/plan-study'
import { removeScores, removeScoresInput } from '@/lib/results/remove-scores'
import { studyInput } from '@/lib/studies/open-study'
import { endpoint, nothing } from '../../_http/endpoint'

const study = '/projects/{projectId}/studies/{studyId}'
const ratings = '/projects/{projectId}/ratings'
const ratingSet = `${ratings}/{ratingSetId}`

/** A study and imported ratings have the same results, under their own paths. */
const resultsAt = <Path extends string>(
  path: Path,
  subject: typeof studyInput | typeof ratingSetInput,
  what: string,
) => [
  endpoint({
    method: 'GET',
    path: `${path}/results`,
    summary: `Get every statistic of ${what}`,
    input: resultsOptions.extend(subject.shape),
    reply: reportSchema,
    run: getResults,
  }),
  endpoint({
    method: 'GET',
    path: `${path}/results/texts`,
    summary: `List the rated texts of ${what}, with their ratings and scores`,
    input: ratedTextsOptions.extend(subject.shape),
    reply: pageOf(ratedTextSchema),
    run: listRatedTexts,
  }),
  endpoint({
    method: 'GET',
    path: `${path}/results/scatter`,
    summary: `Get one metric against one criterion of ${what}, point by point`,
    input: scatterOptions.extend(subject.shape),
    reply: scatterSchema,
    run: getScatter,
  }),
  endpoint({
    method: 'GET',
    path: `${path}/exports/{file}`,
    summary: `Download the ratings, a table, the report or the bundle of ${what}`,
    input: exportOptions.extend(subject.shape),
    reply: { download: Object.values(mediaTypes) },
    run: exportResults,
  }),
]

export const resultsEndpoints = [
  ...resultsAt(study, studyInput, 'a study'),
  endpoint({
    method: 'GET',
    path: `${study}/plan`,
    summary: 'Get the smallest difference that a study can detect, its rating time, and a design for a budget',
    input: planStudyInput,
    reply: planSchema,
    run: planStudy,
  }),
  ...resultsAt(ratingSet, ratingSetInput, 'imported ratings'),
  endpoint({
    method: 'POST',
    path: `${ratings}/previews`,
    summary: 'See how a file of ratings would be read',
    input: previewRatingsInput,
    upload: true,
    reply: ratingsPreviewSchema,
    run: previewRatings,
  }),
  endpoint({
    method: 'POST',
    path: ratings,
    summary: 'Import ratings or a bundle',
    input: importRatingsInput,
    upload: true,
    reply: importRatingsReply,
    run: importRatings,
  }),
  endpoint({
    method: 'GET',
    path: ratings,
    summary: 'List imported ratings',
    input: listRatingSetsInput,
    reply: pageOf(listedRatingSetSchema),
    run: listRatingSets,
  }),
  endpoint({
    method: 'POST',
    path: `${ratingSet}/scores`,
    summary: 'Add a file of automatic scores to imported ratings',
    input: addScoresInput,
    upload: true,
    reply: addScoresReply,
    run: addScores,
  }),
  endpoint({
    method: 'DELETE',
    path: `${ratingSet}/scores`,
    summary: 'Remove a column of automatic scores from imported ratings',
    input: removeScoresInput,
    reply: nothing,
    run: removeScores,
  }),
  endpoint({
    method: 'DELETE',
    path: ratingSet,
    summary: 'Delete imported ratings',
    input: ratingSetInput,
    reply: nothing,
    run: deleteRatingSet,
  }),
]
