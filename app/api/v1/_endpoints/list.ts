import type { Endpoint } from '../../_http/endpoint'
import { accountEndpoints } from './accounts'
import { batchEndpoints } from './batches'
import { dataEndpoints } from './data'
import { miningEndpoints } from './mining'
import { projectEndpoints } from './projects'
import { resultsEndpoints } from './results'

export const endpoints: Endpoint[] = [
  ...accountEndpoints,
  ...batchEndpoints,
  ...dataEndpoints,
  ...miningEndpoints,
  ...projectEndpoints,
  ...resultsEndpoints,
]
