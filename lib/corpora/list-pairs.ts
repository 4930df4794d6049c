import { z } from 'zod'
import { type Page, pageFields } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db, Prisma } from '../db/client'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { datasetMetrics } from './dataset-metrics'
import { datasetInput, findDataset } from './find-dataset'
import { pairCondition, pairFilterFields, scorerOf } from './pair-filter'
import { pairRows, type PairView } from './pair-rows'

export const listPairsInput = datasetInput.extend({
  ...pairFilterFields,
  sort: z
    .string()
    .optional()
    .describe('A metric, lowest first, or with a leading `-` highest first. By default, by item.'),
  ...pageFields,
})

/** A data set's outputs with their sources and scores. Those without the score to sort by come last. */
export async function listPairs(actor: Actor, input: z.input<typeof listPairsInput>): Promise<Page<PairView>> {
  const { projectId, datasetId, sort, offset, limit, ...filter } = parseInput(listPairsInput, input)
  await requireRole(actor, projectId, 'viewer')
  await findDataset({ projectId, datasetId })
  const metrics = await datasetMetrics(datasetId)
  const matching = Prisma.sql`
    FROM "Output" o JOIN "System" s ON s.id = o."systemId" WHERE ${pairCondition(datasetId, filter, metrics)}`
  const byScore = sort
    ? Prisma.sql`
      (SELECT value FROM "Score" WHERE "pairId" = o."pairId" AND "scorerId" = ${scorerOf(metrics, sort.replace(/^-/, ''))})
      ${Prisma.raw(sort.startsWith('-') ? 'DESC' : 'ASC')} NULLS LAST,`
    : Prisma.empty
  const page = await db().$queryRaw<{ id: number }[]>`
    SELECT o.id ${matching} ORDER BY ${byScore} o."sourceId", o."systemId" OFFSET ${offset} LIMIT ${limit}`
  const [{ total }] = await db().$queryRaw<{ total: number }[]>`SELECT count(*)::int AS total ${matching}`
  return {
    items: await pairRows(
      page.map(({ id }) => id),
      metrics,
    ),
    total,
    offset,
    limit,
  }
}
