import { pageOf } from '@/core/fields'
import { cancelBatch, retryBatch, batchInput } from '@/lib/batches/change-batch'
import { startedBatchSchema } from '@/lib/batches/create-batch'
import {
  forecastGeneration,
  forecastGenerationInput,
  generationForecastSchema,
} from '@/lib/batches/forecast-generation'
import { batchViewSchema, getBatch, listBatches, listBatchesInput } from '@/lib/batches/get-batch'
import { listMethods, listMethodsInput, methodsSchema } from '@/lib/batches/list-methods'
import { startGeneration, startGenerationInput } from '@/lib/batches/start-generation'
import { startScoring, startScoringInput, startScoringSources } from '@/lib/batches/start-scoring'
import { datasetInput } from '@/lib/corpora/find-dataset'
import { endpoint, nothing } from '../../_http/endpoint'

const project = '/projects/{projectId}'
const dataset = `${project}/datasets/{datasetId}`
const batch = `${project}/batches/{batchId}`

export const batchEndpoints = [
  endpoint({
    method: 'GET',
    path: '/methods',
    summary: 'List generators and metrics with their options',
    input: listMethodsInput,
    reply: methodsSchema,
    run: listMethods,
  }),
  endpoint({
    method: 'POST',
    path: `${dataset}/generate`,
    summary: 'Start a batch that generates and scores outputs',
    input: startGenerationInput,
    reply: startedBatchSchema,
    run: startGeneration,
  }),
  endpoint({
    method: 'POST',
    path: `${dataset}/generate/forecast`,
    summary: 'Say what such a batch would download, and about how long it would take',
    input: forecastGenerationInput,
    reply: generationForecastSchema,
    run: forecastGeneration,
  }),
  endpoint({
    method: 'POST',
    path: `${dataset}/score`,
    summary: 'Start a batch that scores pairs',
    input: startScoringInput,
    reply: startedBatchSchema,
    run: startScoring,
  }),
  endpoint({
    method: 'POST',
    path: `${dataset}/score-sources`,
    summary: 'Start a batch that scores the sources themselves, for the Source row of the data set’s table',
    input: datasetInput,
    reply: startedBatchSchema,
    run: startScoringSources,
  }),
  endpoint({
    method: 'GET',
    path: `${project}/batches`,
    summary: 'List batches',
    input: listBatchesInput,
    reply: pageOf(batchViewSchema),
    run: listBatches,
  }),
  endpoint({
    method: 'GET',
    path: batch,
    summary: 'Get a batch’s progress',
    input: batchInput,
    reply: batchViewSchema,
    run: getBatch,
  }),
  endpoint({
    method: 'POST',
    path: `${batch}/cancel`,
    summary: 'Cancel a batch',
    input: batchInput,
    reply: nothing,
    run: cancelBatch,
  }),
  endpoint({
    method: 'POST',
    path: `${batch}/retry`,
    summary: 'Run what a batch has left undone',
    input: batchInput,
    reply: nothing,
    run: retryBatch,
  }),
]
