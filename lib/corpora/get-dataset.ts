import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { sumCounts } from '@/inference/metrics/system-score'
import { db } from '../db/client'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { citing, countReferences, referenceCountSchema } from './count-references'
import { datasetColumns, datasetColumnSchema } from './dataset-columns'
import { datasetMetrics, datasetMetricSchema, type DatasetMetric, pooledMetric } from './dataset-metrics'
import { datasetVersion, keptByVersion } from './dataset-version'
import { datasetInput, findDataset, isMined } from './find-dataset'
import { judgeBias } from './judge-bias'
import { readShares } from './read-shares'
import { scanOutputs } from './scan-outputs'
import { scoreVariants, scoreVariantSchema } from './score-variants'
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
    references: referenceCountSchema,
    columns: z.array(datasetColumnSchema),
    systems: z.array(systemViewSchema),
    metrics: z.array(datasetMetricSchema),
    notes: z
      .array(z.string())
      .describe('What a reader of the scores should know, such as the LLM judge’s position bias.'),
    variants: z.array(scoreVariantSchema).describe('Each metric under every signature that it has scores for.'),
  })
  .meta({ id: 'Dataset' })
export type DatasetView = z.output<typeof datasetViewSchema>

/** A data set with its systems and their automatic scores. */
export async function getDataset(actor: Actor, input: z.input<typeof datasetInput>): Promise<DatasetView> {
  const where = parseInput(datasetInput, input)
  await requireRole(actor, where.projectId, 'viewer')
  const { id, name, lang, origin, createdAt } = await findDataset(where)
  return {
    id,
    name,
    lang,
    origin,
    mined: await isMined(id),
    createdAt,
    columns: await datasetColumns(id),
    ...(await summaryOf(id)),
  }
}

const summaryOf = keptByVersion('summary', datasetVersion, async (id) => {
  const references = await countReferences(id)
  const metrics = (await datasetMetrics(id)).map((metric) => citing(metric, references))
  const systems = await describeSystems(id, metrics)
  const scoredWith = (metric: string) => systems.reduce((sum, { scores }) => sum + (scores[metric]?.n ?? 0), 0)
  return {
    sources: await countSources(id),
    references,
    systems,
    metrics,
    notes: await judgeBias(id, metrics),
    variants: await scoreVariants(id, scoredWith),
  }
})

async function describeSystems(datasetId: string, metrics: DatasetMetric[]): Promise<SystemView[]> {
  const select = { id: true, name: true, signature: true }
  const rows = await db().system.findMany({ where: { datasetId, ...shown }, select, orderBy: { id: 'asc' } })
  const systems = new Map(
    rows.map((row): [number, SystemView] => [row.id, { ...row, outputs: 0, copies: 0, empties: 0, scores: {} }]),
  )
  const totals = metrics.map(() => new Map<number, { n: number; sums: number[] }>())

  await scanOutputs({ datasetId }, async (tx, outputs) => {
    const counts = await tx.$queryRaw<Pick<SystemView, 'id' | 'outputs' | 'copies' | 'empties'>[]>`
      SELECT s.id, count(*)::int AS outputs,
        count(*) FILTER (WHERE o.flag = 'copy')::int AS copies, count(*) FILTER (WHERE o.flag = 'empty')::int AS empties
      FROM ${outputs} GROUP BY s.id`
    for (const more of counts) {
      const system = systems.get(more.id)
      if (system) for (const key of ['outputs', 'copies', 'empties'] as const) system[key] += more[key]
    }
    for (const [id, , at, amounts] of await readShares(tx, outputs, metrics)) {
      if (!amounts) continue
      const known = totals[at]
      const before = known.get(id)
      known.set(id, { n: (before?.n ?? 0) + 1, sums: before ? sumCounts([before.sums, amounts]) : amounts })
    }
  })

  for (const [at, { name }] of metrics.entries()) {
    const pooled = pooledMetric(metrics[at])
    for (const [id, { n, sums }] of totals[at]) {
      const system = systems.get(id)
      if (system) system.scores[name] = { value: pooled ? pooled.systemScore([sums]) : sums[0] / n, n }
    }
  }
  return [...systems.values()]
}
