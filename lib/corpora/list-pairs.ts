import { z } from 'zod'
import { nameField, pageFields, type Page } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { Prisma } from '../db/client'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { datasetMetrics } from './dataset-metrics'
import { datasetInput, findDataset } from './find-dataset'
import { metricNamed, pairCondition, pairFilterFields } from './pair-filter'
import { pairRows, type PairView } from './pair-rows'
import { scanOutputs } from './scan-outputs'
import { countOutputs } from './shown'
import { scoreOfOutput } from './shown-scores'

export const listPairsInput = datasetInput.extend({
  ...pairFilterFields,
  sort: nameField
    .optional()
    .describe('A metric, lowest first, or with a leading `-` highest first. By default, by item.'),
  ...pageFields,
})

interface Ranked {
  id: number
  rank: number | null
}

const byRank = (a: Ranked, b: Ranked): number => (a.rank === b.rank ? 0 : (a.rank ?? Infinity) - (b.rank ?? Infinity))

/** A data set's outputs with their sources and scores. Those without the score to sort by come last. */
export async function listPairs(actor: Actor, input: z.input<typeof listPairsInput>): Promise<Page<PairView>> {
  const { projectId, datasetId, sort, offset, limit, ...filter } = parseInput(listPairsInput, input)
  await requireRole(actor, projectId, 'viewer')
  const { columnNames } = await findDataset({ projectId, datasetId })
  const metrics = await datasetMetrics(datasetId)
  const condition = pairCondition(filter, metrics, columnNames)
  const score = sort ? scoreOfOutput(metricNamed(metrics, sort.replace(/^-/, ''))) : Prisma.sql`NULL::float8`
  const rank = sort?.startsWith('-') ? Prisma.sql`-${score}` : score

  // The first outputs of those read so far, up to the end of the page.
  let first: Ranked[] = []
  let total = 0
  // Without a filter or an order, the pairs beyond the page need not be read to be counted.
  const isPlain = !sort && Object.values(filter).every((value) => !value?.length)
  await scanOutputs({ datasetId, item: filter.item }, async (tx, outputs) => {
    const wanted = offset + limit - (sort ? 0 : first.length)
    const [slice] = await tx.$queryRaw<{ count: number; first: Ranked[] | null }[]>`
      WITH found AS (SELECT o.id, o."sourceId", o."systemId", ${rank} AS rank FROM ${outputs} WHERE ${condition})
      SELECT count(*)::int, (
        SELECT json_agg(best) FROM (SELECT id, rank FROM found ORDER BY rank, "sourceId", "systemId" LIMIT ${wanted}) best
      ) AS first FROM found`
    total += slice.count
    // The sort is stable, so equal scores stay in the order of their items.
    if (slice.first)
      first = first
        .concat(slice.first)
        .sort(byRank)
        .slice(0, offset + limit)
    return !isPlain || first.length < offset + limit
  })
  return {
    items: await pairRows(
      first.slice(offset).map(({ id }) => id),
      metrics,
    ),
    total: isPlain && first.length === offset + limit ? await countOutputs(datasetId) : total,
    offset,
    limit,
  }
}
