import { metrics as builtIn } from '@/inference/metrics/list'
import { scoresSources } from '@/inference/metrics/scores-sources'
import { Prisma } from '../db/client'
import type { DatasetMetric } from './dataset-metrics'

// The Source row of a table scores each source as if it were its own output. Those scores are stored like any others,
// with the pair of the source and itself.

export const hasSourceRow = ({ name }: Pick<DatasetMetric, 'name'>): boolean =>
  builtIn.some((metric) => metric.name === name && scoresSources(metric))

/**
 * Belongs after FROM, and gives an output `o` for each source `i` that has outputs. Its `id` is the source's, and its
 * `pairId` is null until the sources have been scored.
 */
export const asOutputs = (sources: Prisma.Sql): Prisma.Sql => Prisma.sql`(
  SELECT i.id, i.id AS "sourceId", 0 AS "systemId", i."textId",
    (SELECT id FROM "Pair" WHERE "sourceTextId" = i."textId" AND "outputTextId" = i."textId") AS "pairId"
  FROM ${sources} WHERE EXISTS (SELECT FROM "Output" WHERE "sourceId" = i.id OFFSET 0) OFFSET 0) o`
