import { cancelBatch, retryBatch, batchInput } from '@/lib/batches/change-batch'
import { getBatch, listBatches, listBatchesInput } from '@/lib/batches/get-batch'
import { listMethods, listMethodsInput } from '@/lib/batches/list-methods'
import { startGeneration, startGenerationInput } from '@/lib/batches/start-generation'
import { startScoring, startScoringInput } from '@/lib/batches/start-scoring'
import { endpoint } from '../../_http/endpoint'

const project = '/projects/{projectId}'
const dataset = `${project}/datasets/{datasetId}`
const batch = `${project}/batches/{batchId}`

export const batchEndpoints = [
  endpoint({
    method: 'GET',
    path: '/methods',
    summary: 'List generators and metrics with their options',
    input: listMethodsInput,
    run: listMethods,
  }),
  endpoint({
    method: 'POST',
    path: `${dataset}/generate`,
    summary: 'Start a batch that generates and scores outputs',
    input: startGenerationInput,
    run: startGeneration,
  }),
  endpoint({
    method: 'POST',
    path: `${dataset}/score`,
    summary: 'Start a batch that scores pairs',
    input: startScoringInput,
    run: startScoring,
  }),
  endpoint({
    method: 'GET',
    path: `${project}/batches`,
    summary: 'List batches',
    input: listBatchesInput,
    run: listBatches,
  }),
  endpoint({ method: 'GET', path: batch, summary: 'Get a batch’s progress', input: batchInput, run: getBatch }),
  endpoint({ method: 'POST', path: `${batch}/cancel`, summary: 'Cancel a batch', input: batchInput, run: cancelBatch }),
  endpoint({
    method: 'POST',
    path: `${batch}/retry`,
    summary: 'Run what a batch has left undone',
    input: batchInput,
    run: retryBatch,
  }),
]
