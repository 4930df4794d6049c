import type { Endpoint } from '../../_http/endpoint'
import { accountEndpoints } from './accounts'
import { batchEndpoints } from './batches'
import { dataEndpoints } from './data'
import { exampleEndpoints } from './example'
import { miningEndpoints } from './mining'
import { modelEndpoints } from './models'
import { projectEndpoints } from './projects'
import { raterEndpoints } from './raters'
import { ratingEndpoints } from './rating'
import { resultsEndpoints } from './results'
import { studyEndpoints } from './studies'

export const endpoints: Endpoint[] = [
  ...accountEndpoints,
  ...batchEndpoints,
  ...dataEndpoints,
  ...exampleEndpoints,
  ...miningEndpoints,
  ...modelEndpoints,
  ...projectEndpoints,
  ...raterEndpoints,
  ...ratingEndpoints,
  ...resultsEndpoints,
  ...studyEndpoints,
]
