import { cancelRun, retryRun, runInput } from '@/lib/batches/change-batch'
import { getRun, listRuns, listRunsInput } from '@/lib/batches/get-batch'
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
  endpoint({ method: 'GET', path: `${project}/batches`, summary: 'List batches', input: listRunsInput, run: listRuns }),
  endpoint({ method: 'GET', path: batch, summary: 'Get a batch’s progress', input: runInput, run: getRun }),
  endpoint({ method: 'POST', path: `${batch}/cancel`, summary: 'Cancel a batch', input: runInput, run: cancelRun }),
  endpoint({
    method: 'POST',
    path: `${batch}/retry`,
    summary: 'Run what a batch has left undone',
    input: runInput,
    run: retryRun,
  }),
]
