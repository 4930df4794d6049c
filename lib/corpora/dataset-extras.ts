import { db } from '../db/client'
import { sourceOf } from './shown'

/** Looking at every source would hold up raters in a large data set. */
const SOURCES_LOOKED_AT = 10_000

export interface DatasetExtras {
  columnNames: string[]
  hasReferences: boolean
}

/** What a data set has besides its texts, which a study could show to raters. Checks no permission. */
export async function datasetExtras(datasetId: string): Promise<DatasetExtras> {
  const [extras] = await db().$queryRaw<DatasetExtras[]>`
    SELECT coalesce("columnNames", '{}') AS "columnNames", EXISTS (
      SELECT FROM (SELECT "references" FROM "Source" i WHERE ${sourceOf(datasetId)} LIMIT ${SOURCES_LOOKED_AT}) first
      WHERE cardinality("references") > 0) AS "hasReferences"
    FROM "Dataset" WHERE id = ${datasetId}`
  return extras
}
