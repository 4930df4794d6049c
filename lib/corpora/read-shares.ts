import { type Prisma, type Tx } from '../db/client'
import { type DatasetMetric, pooledMetric } from './dataset-metrics'
import { scoreRows } from './shown-scores'

/**
 * What an output adds to its system's score: its counts if the metric pools them, and else its own score. `metric` is
 * a place in the list of metrics. A pair that could not be scored has no amounts.
 */
export type Share = [systemId: number, sourceId: number, metric: number, amounts: number[] | null]

/** In a fixed order, so that rounding gives the same sums however the outputs were sliced. `outputs` gives each `o`. */
export async function readShares(tx: Tx, outputs: Prisma.Sql, metrics: DatasetMetric[]): Promise<Share[]> {
  const pooled = metrics.flatMap((metric, at) => (pooledMetric(metric) ? [at] : []))
  const [{ shares }] = await tx.$queryRaw<{ shares: string | null }[]>`
    SELECT json_agg(json_build_array(o."systemId", o."sourceId", at, CASE
      WHEN at = ANY(${pooled}::int[]) THEN nullif(counts, '{}') WHEN value IS NOT NULL THEN ARRAY[value] END))::text AS shares
    FROM (SELECT o.id, o."systemId", o."sourceId", o."pairId" FROM ${outputs} ORDER BY o."sourceId" OFFSET 0) o,
      LATERAL ${scoreRows(metrics)} c`
  return JSON.parse(shares ?? '[]') as Share[]
}
