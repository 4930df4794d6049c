import { pageOf } from '@/core/fields'
import { uploadFile, uploadFileReply } from '@/lib/batches/upload-file'
import {
  deleteDataset,
  deleteSystem,
  deleteSystemInput,
  removeSources,
  removeSourcesInput,
  renameSystem,
  renameSystemInput,
  renameDataset,
  renameDatasetInput,
} from '@/lib/corpora/change-dataset'
import {
  exportPairs,
  exportPairsInput,
  exportSources,
  exportSourcesInput,
  exportSystems,
  exportSystemsInput,
} from '@/lib/corpora/export-dataset'
import { datasetInput } from '@/lib/corpora/find-dataset'
import { datasetViewSchema, getDataset } from '@/lib/corpora/get-dataset'
import { importFileInput } from '@/lib/corpora/import-file'
import { forgetImportOutcome, importOutcomeInput } from '@/lib/corpora/import-outcome'
import { datasetSummarySchema, listDatasets, listDatasetsInput } from '@/lib/corpora/list-datasets'
import { listPairs, listPairsInput } from '@/lib/corpora/list-pairs'
import { listSources, listSourcesInput } from '@/lib/corpora/list-sources'
import { directOwnScores, directOwnScoresInput, ownScoresInput, removeOwnScores } from '@/lib/corpora/own-scores'
import { pairViewSchema } from '@/lib/corpora/pair-rows'
import { dataPreviewSchema, previewFile, previewFileInput } from '@/lib/corpora/preview-file'
import { sourceTextSchema } from '@/lib/corpora/read-sources'
import { showScores, showScoresInput } from '@/lib/corpora/score-variants'
import { tableTypes } from '@/lib/formats/write-table'
import { mediaTypes, tableFormats } from '@/lib/reports/export-names'
import {
  datasetTableInput,
  datasetTableSchema,
  exportDatasetTable,
  exportDatasetTableInput,
  getDatasetTable,
} from '@/lib/results/dataset-table'
import { endpoint, nothing } from '../../_http/endpoint'

const project = '/projects/{projectId}'
const dataset = `${project}/datasets/{datasetId}`

export const dataEndpoints = [
  endpoint({
    method: 'POST',
    path: `${project}/previews`,
    summary: 'See how a file would be read',
    input: previewFileInput,
    upload: true,
    reply: dataPreviewSchema,
    run: previewFile,
  }),
  endpoint({
    method: 'POST',
    path: `${project}/datasets`,
    summary: 'Upload texts or pairs into a new data set, or add outputs, references or your own scores to one',
    input: importFileInput,
    upload: true,
    reply: uploadFileReply,
    run: uploadFile,
  }),
  endpoint({
    method: 'DELETE',
    path: `${project}/import-outcome`,
    summary: 'Stop showing the outcome of your last upload',
    input: importOutcomeInput,
    reply: nothing,
    run: forgetImportOutcome,
  }),
  endpoint({
    method: 'GET',
    path: `${project}/datasets`,
    summary: 'List data sets',
    input: listDatasetsInput,
    reply: pageOf(datasetSummarySchema),
    run: listDatasets,
  }),
  endpoint({
    method: 'GET',
    path: dataset,
    summary: 'Get a data set with its systems’ automatic scores',
    input: datasetInput,
    reply: datasetViewSchema,
    run: getDataset,
  }),
  endpoint({
    method: 'PATCH',
    path: dataset,
    summary: 'Rename a data set',
    input: renameDatasetInput,
    reply: nothing,
    run: renameDataset,
  }),
  endpoint({
    method: 'DELETE',
    path: dataset,
    summary: 'Delete a data set',
    input: datasetInput,
    reply: nothing,
    run: deleteDataset,
  }),
  endpoint({
    method: 'DELETE',
    path: `${dataset}/systems/{systemId}`,
    summary: 'Delete a system’s outputs',
    input: deleteSystemInput,
    reply: nothing,
    run: deleteSystem,
  }),
  endpoint({
    method: 'PATCH',
    path: `${dataset}/systems/{systemId}`,
    summary: 'Rename a system',
    input: renameSystemInput,
    reply: nothing,
    run: renameSystem,
  }),
  endpoint({
    method: 'DELETE',
    path: `${dataset}/sources/{sourceId}`,
    summary: 'Remove sources with their outputs',
    input: removeSourcesInput,
    reply: nothing,
    run: removeSources,
  }),
  endpoint({
    method: 'POST',
    path: `${dataset}/variants/{scorerId}/show`,
    summary: 'Show a metric’s scores under other options that it was computed with',
    input: showScoresInput,
    reply: nothing,
    run: showScores,
  }),
  endpoint({
    method: 'PATCH',
    path: `${dataset}/own-scores`,
    summary: 'Say whether your own scores are better when lower',
    input: directOwnScoresInput,
    reply: nothing,
    run: directOwnScores,
  }),
  endpoint({
    method: 'DELETE',
    path: `${dataset}/own-scores`,
    summary: 'Remove a column of your own scores',
    input: ownScoresInput,
    reply: nothing,
    run: removeOwnScores,
  }),
  endpoint({
    method: 'GET',
    path: `${dataset}/pairs`,
    summary: 'List pairs, filtered and sorted by any score',
    input: listPairsInput,
    reply: pageOf(pairViewSchema),
    run: listPairs,
  }),
  endpoint({
    method: 'GET',
    path: `${dataset}/sources`,
    summary: 'List source texts',
    input: listSourcesInput,
    reply: pageOf(sourceTextSchema),
    run: listSources,
  }),
  endpoint({
    method: 'GET',
    path: `${dataset}/export/pairs`,
    summary: 'Download pairs with their scores',
    input: exportPairsInput,
    reply: { download: Object.values(tableTypes) },
    run: exportPairs,
  }),
  endpoint({
    method: 'GET',
    path: `${dataset}/export/sources`,
    summary: 'Download source texts',
    input: exportSourcesInput,
    reply: { download: [...Object.values(tableTypes), 'text/plain'] },
    run: exportSources,
  }),
  endpoint({
    method: 'GET',
    path: `${dataset}/export/systems`,
    summary: 'Download systems’ scores with their signatures',
    input: exportSystemsInput,
    reply: { download: Object.values(tableTypes) },
    run: exportSystems,
  }),
  endpoint({
    method: 'GET',
    path: `${dataset}/table`,
    summary: 'Compare the systems by their automatic scores, with intervals and tests against a baseline',
    input: datasetTableInput,
    reply: datasetTableSchema,
    run: getDatasetTable,
  }),
  endpoint({
    method: 'GET',
    path: `${dataset}/export/table`,
    summary: 'Download that comparison as a table for a paper',
    input: exportDatasetTableInput,
    reply: { download: tableFormats.map((format) => mediaTypes[format]) },
    run: exportDatasetTable,
  }),
]
