import { deleteRatingSet } from '@/lib/ratings/imported/delete-rating-set'
import { ratingSetInput } from '@/lib/ratings/imported/find-rating-set'
import { listRatingSets, listRatingSetsInput } from '@/lib/ratings/imported/list-rating-sets'
import { previewRatings, previewRatingsInput } from '@/lib/ratings/imported/preview-ratings'
import { addScores, addScoresInput } from '@/lib/results/add-scores'
import { exportOptions, exportResults } from '@/lib/results/export-results'
import { getResults, resultsOptions } from '@/lib/results/get-results'
import { getScatter, scatterOptions } from '@/lib/results/get-scatter'
import { importRatings, importRatingsInput } from '@/lib/results/import-ratings'
import { listRatedTexts, ratedTextsOptions } from '@/lib/results/list-rated-texts'
import { planStudy, planStudyInput } from '@/lib/results/plan-study'
import { studyInput } from '@/lib/studies/open-study'
import { download } from '../../_http/download'
import { endpoint } from '../../_http/endpoint'

const study = '/projects/{projectId}/studies/{studyId}'
const ratings = '/projects/{projectId}/ratings'
const ratingSet = `${ratings}/{ratingSetId}`

const bytesOf = (request: Request) => (request.body ?? []) as AsyncIterable<Uint8Array>

/** A study and imported ratings have the same results, under their own paths. */
const resultsAt = (path: string, subject: typeof studyInput | typeof ratingSetInput, what: string) => [
  endpoint({
    method: 'GET',
    path: `${path}/results`,
    summary: `Get every statistic of ${what}`,
    input: resultsOptions.extend(subject.shape),
    run: getResults,
  }),
  endpoint({
    method: 'GET',
    path: `${path}/results/texts`,
    summary: `List the rated texts of ${what}, with their ratings and scores`,
    input: ratedTextsOptions.extend(subject.shape),
    run: listRatedTexts,
  }),
  endpoint({
    method: 'GET',
    path: `${path}/results/scatter`,
    summary: `Get one metric against one criterion of ${what}, point by point`,
    input: scatterOptions.extend(subject.shape),
    run: getScatter,
  }),
  endpoint({
    method: 'GET',
    path: `${path}/exports/{file}`,
    summary: `Download the ratings, a table, the report or the bundle of ${what}`,
    input: exportOptions.extend(subject.shape),
    run: (actor, input) => exportResults(actor, input).then(download),
  }),
]

export const resultsEndpoints = [
  ...resultsAt(study, studyInput, 'a study'),
  endpoint({
    method: 'GET',
    path: `${study}/plan`,
    summary: 'Get the smallest difference that a study can detect, and its rating time',
    input: planStudyInput,
    run: planStudy,
  }),
  ...resultsAt(ratingSet, ratingSetInput, 'imported ratings'),
  endpoint({
    method: 'POST',
    path: `${ratings}/previews`,
    summary: 'See how a file of ratings would be read',
    input: previewRatingsInput,
    upload: true,
    run: (actor, input, request) => previewRatings(actor, input, bytesOf(request)),
  }),
  endpoint({
    method: 'POST',
    path: ratings,
    summary: 'Import ratings or a bundle',
    input: importRatingsInput,
    upload: true,
    run: (actor, input, request) => importRatings(actor, input, bytesOf(request)),
  }),
  endpoint({
    method: 'GET',
    path: ratings,
    summary: 'List imported ratings',
    input: listRatingSetsInput,
    run: listRatingSets,
  }),
  endpoint({
    method: 'POST',
    path: `${ratingSet}/scores`,
    summary: 'Add a file of automatic scores to imported ratings',
    input: addScoresInput,
    upload: true,
    run: (actor, input, request) => addScores(actor, input, bytesOf(request)),
  }),
  endpoint({
    method: 'DELETE',
    path: ratingSet,
    summary: 'Delete imported ratings',
    input: ratingSetInput,
    run: deleteRatingSet,
  }),
]
