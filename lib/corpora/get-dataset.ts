import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { findMetric } from '@/inference/metrics/list'
import { db } from '../db/client'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { datasetMetrics, datasetMetricSchema, type DatasetMetric } from './dataset-metrics'
import { datasetInput, findDataset, isMined } from './find-dataset'
import { countSources, outputOf } from './shown'

const systemViewSchema = z
  .object({
    id: z.int(),
    name: z.string(),
    signature: z.string().nullable(),
    outputs: z.int(),
    copies: z.int(),
    empties: z.int(),
    scores: z
      .record(z.string(), z.object({ value: z.number(), n: z.int() }).optional())
      .describe("By metric: the system's score, and how many of its outputs that rests on."),
  })
  .meta({ id: 'System' })
export type SystemView = z.output<typeof systemViewSchema>

export const datasetViewSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    lang: z.string(),
    origin: z.string().nullable(),
    mined: z.boolean(),
    createdAt: z.date(),
    sources: z.int(),
    systems: z.array(systemViewSchema),
    metrics: z.array(datasetMetricSchema),
  })
  .meta({ id: 'Dataset' })
export type DatasetView = z.output<typeof datasetViewSchema>

/** A data set with its systems and their automatic scores. */
export async function getDataset(actor: Actor, input: z.input<typeof datasetInput>): Promise<DatasetView> {
  const where = parseInput(datasetInput, input)
  await requireRole(actor, where.projectId, 'viewer')
  const { id, name, lang, origin, createdAt } = await findDataset(where)
  const rows = await db().$queryRaw<Omit<SystemView, 'scores'>[]>`
    SELECT s.id, s.name, s.signature, count(o.id)::int AS outputs,
      count(*) FILTER (WHERE o.flag = 'copy')::int AS copies, count(*) FILTER (WHERE o.flag = 'empty')::int AS empties
    FROM "System" s LEFT JOIN "Output" o ON o."systemId" = s.id AND o.id < s."hiddenFrom"
    WHERE s."datasetId" = ${id} AND s."hiddenFrom" > 0 GROUP BY s.id ORDER BY s.id`
  const systems = new Map(rows.map((row): [number, SystemView] => [row.id, { ...row, scores: {} }]))
  const metrics = await datasetMetrics(id)
  for (const metric of metrics) {
    for (const { systemId, ...score } of await systemScores(id, metric)) {
      const system = systems.get(systemId)
      if (system) system.scores[metric.name] = score
    }
  }
  const sources = await countSources(id)
  return {
    id,
    name,
    lang,
    origin,
    mined: await isMined(id),
    createdAt,
    sources,
    systems: [...systems.values()],
    metrics,
  }
}

async function systemScores(datasetId: string, { name, scorerId }: DatasetMetric) {
  const metric = findMetric(name)
  if (!metric.pooled) {
    return db().$queryRaw<{ systemId: number; value: number; n: number }[]>`
      SELECT o."systemId", avg(c.value) AS value, count(*)::int AS n
      FROM "System" s JOIN "Output" o ON o."systemId" = s.id JOIN "Score" c ON c."pairId" = o."pairId"
      WHERE ${outputOf(datasetId)} AND c."scorerId" = ${scorerId} AND c.value IS NOT NULL GROUP BY o."systemId"`
  }
  const sums = await db().$queryRaw<{ systemId: number; counts: number[]; n: number }[]>`
    SELECT "systemId", array_agg(total ORDER BY place) AS counts, max(n)::int AS n FROM (
      SELECT o."systemId", place, sum(amount) AS total, count(*) AS n
      FROM "System" s JOIN "Output" o ON o."systemId" = s.id JOIN "Score" c ON c."pairId" = o."pairId",
        unnest(c.counts) WITH ORDINALITY AS counted(amount, place)
      WHERE ${outputOf(datasetId)} AND c."scorerId" = ${scorerId} GROUP BY o."systemId", place
    ) AS totals GROUP BY "systemId"`
  return sums.map(({ counts, ...rest }) => ({ ...rest, value: metric.systemScore([counts]) }))
}
