import { accountEndpoints } from './accounts'
import { adjudicationEndpoints } from './adjudication'
import { batchEndpoints } from './batches'
import { dataEndpoints } from './data'
import { exampleEndpoints } from './example'
import { miningEndpoints } from './mining'
import { modelEndpoints } from './models'
import { payEndpoints } from './pay'
import { projectEndpoints } from './projects'
import { raterEndpoints } from './raters'
import { ratingEndpoints } from './rating'
import { resultsEndpoints } from './results'
import { studyEndpoints } from './studies'

/** The router, the OpenAPI document and the types of the pages' client all derive from this table. */
export const endpoints = [
  ...accountEndpoints,
  ...adjudicationEndpoints,
  ...batchEndpoints,
  ...dataEndpoints,
  ...exampleEndpoints,
  ...miningEndpoints,
  ...modelEndpoints,
  ...payEndpoints,
  ...projectEndpoints,
  ...raterEndpoints,
  ...ratingEndpoints,
  ...resultsEndpoints,
  ...studyEndpoints,
]
