import { startedBatchSchema } from '@/lib/batches/create-batch'
import {
  getMining,
  listScores,
  listScoresInput,
  listScoresReply,
  miningViewSchema,
} from '@/lib/batches/mining/get-mining'
import { selectPairs, selectPairsInput, selectPairsReply } from '@/lib/batches/mining/select-pairs'
import { startMining, startMiningInput } from '@/lib/batches/mining/start-mining'
import { datasetInput } from '@/lib/corpora/find-dataset'
import { studyCutsSchema, suggestStudyCuts, suggestStudyCutsInput } from '@/lib/results/mining/suggest-study-cuts'
import { endpoint } from '../../_http/endpoint'

const dataset = '/projects/{projectId}/datasets/{datasetId}'

export const miningEndpoints = [
  endpoint({
    method: 'POST',
    path: `${dataset}/mine`,
    summary: 'Start a batch that mines and scores pairs',
    input: startMiningInput,
    reply: startedBatchSchema,
    run: startMining,
  }),
  endpoint({
    method: 'GET',
    path: `${dataset}/mining`,
    summary: 'How a data set was mined, and what each stage removed',
    input: datasetInput,
    reply: miningViewSchema,
    run: getMining,
  }),
  endpoint({
    method: 'GET',
    path: `${dataset}/scores/{metric}`,
    summary: 'One score of every pair, for a histogram',
    input: listScoresInput,
    reply: listScoresReply,
    run: listScores,
  }),
  endpoint({
    method: 'POST',
    path: `${dataset}/selections`,
    summary: 'Make a data set of the mined pairs whose scores lie in some ranges',
    input: selectPairsInput,
    reply: selectPairsReply,
    run: selectPairs,
  }),
  endpoint({
    method: 'GET',
    path: `${dataset}/suggested-cuts`,
    summary: 'Score ranges that reach a share of good pairs, going by a rated sample',
    input: suggestStudyCutsInput,
    reply: studyCutsSchema,
    run: suggestStudyCuts,
  }),
]
