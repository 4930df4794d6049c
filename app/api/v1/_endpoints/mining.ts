import { startMining, startMiningInput } from '@/lib/runs/mining/start-mining'
import { endpoint } from '../../_http/endpoint'

export const miningEndpoints = [
  endpoint({
    method: 'POST',
    path: '/projects/{projectId}/datasets/{datasetId}/mine',
    summary: 'Start a batch that mines and scores pairs',
    input: startMiningInput,
    run: startMining,
  }),
]
