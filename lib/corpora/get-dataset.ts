import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { findMetric } from '@/inference/metrics/list'
import { sumCounts } from '@/inference/metrics/system-score'
import { db, Prisma, type Tx } from '../db/client'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { datasetMetrics, datasetMetricSchema, type DatasetMetric } from './dataset-metrics'
import { datasetInput, findDataset, isMined } from './find-dataset'
import { scanOutputs } from './scan-outputs'
import { countSources, shown } from './shown'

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
  const metrics = await datasetMetrics(id)
  const systems = await describeSystems(id, metrics)
  const sources = await countSources(id)
  return {
    id,
    name,
    lang,
    origin,
    mined: await isMined(id),
    createdAt,
    sources,
    systems,
    metrics,
  }
}

/** What a system's score is made from: the sums of its outputs' counts if the metric pools them, else of their scores. */
interface Sums {
  n: number
  sums: number[]
}

function sumScores(tx: Tx, outputs: Prisma.Sql, { name, scorerId }: DatasetMetric) {
  const scored = Prisma.sql`${outputs},
    LATERAL (SELECT value, counts FROM "Score" WHERE "pairId" = o."pairId" AND "scorerId" = ${scorerId} OFFSET 0) c`
  return tx.$queryRaw<(Sums & { id: number })[]>(
    findMetric(name).pooled
      ? Prisma.sql`
        SELECT id, array_agg(total ORDER BY place) AS sums, max(n)::int AS n FROM (
          SELECT s.id, place, sum(amount) AS total, count(*) AS n
          FROM ${scored}, unnest(c.counts) WITH ORDINALITY AS counted(amount, place) GROUP BY s.id, place
        ) AS totals GROUP BY id`
      : Prisma.sql`
        SELECT s.id, ARRAY[sum(c.value)] AS sums, count(*)::int AS n FROM ${scored} WHERE c.value IS NOT NULL GROUP BY s.id`,
  )
}

async function describeSystems(datasetId: string, metrics: DatasetMetric[]): Promise<SystemView[]> {
  const select = { id: true, name: true, signature: true }
  const rows = await db().system.findMany({ where: { datasetId, ...shown }, select, orderBy: { id: 'asc' } })
  const systems = new Map(
    rows.map((row): [number, SystemView] => [row.id, { ...row, outputs: 0, copies: 0, empties: 0, scores: {} }]),
  )
  const sumsOfSystems = new Map(metrics.map((metric) => [metric, new Map<number, Sums>()]))

  await scanOutputs({ datasetId }, async (tx, outputs) => {
    const counts = await tx.$queryRaw<Pick<SystemView, 'id' | 'outputs' | 'copies' | 'empties'>[]>`
      SELECT s.id, count(*)::int AS outputs,
        count(*) FILTER (WHERE o.flag = 'copy')::int AS copies, count(*) FILTER (WHERE o.flag = 'empty')::int AS empties
      FROM ${outputs} GROUP BY s.id`
    for (const more of counts) {
      const system = systems.get(more.id)
      if (system) for (const key of ['outputs', 'copies', 'empties'] as const) system[key] += more[key]
    }
    for (const [metric, known] of sumsOfSystems) {
      for (const { id, n, sums } of await sumScores(tx, outputs, metric)) {
        const before = known.get(id)
        known.set(id, before ? { n: before.n + n, sums: sumCounts([before.sums, sums]) } : { n, sums })
      }
    }
  })

  for (const [{ name }, known] of sumsOfSystems) {
    const metric = findMetric(name)
    for (const [id, { n, sums }] of known) {
      const system = systems.get(id)
      if (system) system.scores[name] = { n, value: metric.pooled ? metric.systemScore([sums]) : sums[0] / n }
    }
  }
  return [...systems.values()]
}
