import { uploadFile } from '@/lib/batches/upload-file'
import {
  deleteDataset,
  deleteSystem,
  deleteSystemInput,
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
import { getDataset } from '@/lib/corpora/get-dataset'
import { importFileInput } from '@/lib/corpora/import-file'
import { listDatasets, listDatasetsInput } from '@/lib/corpora/list-datasets'
import { listPairs, listPairsInput } from '@/lib/corpora/list-pairs'
import { listSources, listSourcesInput } from '@/lib/corpora/list-sources'
import { previewFile, previewFileInput } from '@/lib/corpora/preview-file'
import { download } from '../../_http/download'
import { endpoint } from '../../_http/endpoint'

const project = '/projects/{projectId}'
const dataset = `${project}/datasets/{datasetId}`

const bytesOf = (request: Request) => (request.body ?? []) as AsyncIterable<Uint8Array>

export const dataEndpoints = [
  endpoint({
    method: 'POST',
    path: `${project}/previews`,
    summary: 'See how a file would be read',
    input: previewFileInput,
    upload: true,
    run: (actor, input, request) => previewFile(actor, input, bytesOf(request)),
  }),
  endpoint({
    method: 'POST',
    path: `${project}/datasets`,
    summary: 'Upload texts or pairs, into a new data set or an existing one',
    input: importFileInput,
    upload: true,
    run: (actor, input, request) => uploadFile(actor, input, bytesOf(request)),
  }),
  endpoint({
    method: 'GET',
    path: `${project}/datasets`,
    summary: 'List data sets',
    input: listDatasetsInput,
    run: listDatasets,
  }),
  endpoint({
    method: 'GET',
    path: dataset,
    summary: 'Get a data set with its systems’ automatic scores',
    input: datasetInput,
    run: getDataset,
  }),
  endpoint({
    method: 'PATCH',
    path: dataset,
    summary: 'Rename a data set',
    input: renameDatasetInput,
    run: renameDataset,
  }),
  endpoint({ method: 'DELETE', path: dataset, summary: 'Delete a data set', input: datasetInput, run: deleteDataset }),
  endpoint({
    method: 'DELETE',
    path: `${dataset}/systems/{systemId}`,
    summary: 'Delete a system’s outputs',
    input: deleteSystemInput,
    run: deleteSystem,
  }),
  endpoint({
    method: 'GET',
    path: `${dataset}/pairs`,
    summary: 'List pairs, filtered and sorted by any score',
    input: listPairsInput,
    run: listPairs,
  }),
  endpoint({
    method: 'GET',
    path: `${dataset}/sources`,
    summary: 'List source texts',
    input: listSourcesInput,
    run: listSources,
  }),
  endpoint({
    method: 'GET',
    path: `${dataset}/export/pairs`,
    summary: 'Download pairs with their scores',
    input: exportPairsInput,
    run: (actor, input) => exportPairs(actor, input).then(download),
  }),
  endpoint({
    method: 'GET',
    path: `${dataset}/export/sources`,
    summary: 'Download source texts',
    input: exportSourcesInput,
    run: (actor, input) => exportSources(actor, input).then(download),
  }),
  endpoint({
    method: 'GET',
    path: `${dataset}/export/systems`,
    summary: 'Download systems’ scores with their signatures',
    input: exportSystemsInput,
    run: (actor, input) => exportSystems(actor, input).then(download),
  }),
]
