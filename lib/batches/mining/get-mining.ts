import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { nameField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { funnelStepSchema, type FunnelStep } from '@/inference/mining/funnel'
import { datasetMetrics, datasetMetricSchema } from '../../corpora/dataset-metrics'
import { datasetInput, findDataset } from '../../corpora/find-dataset'
import { minedSystem } from '../../corpora/mined-system'
import { metricNamed, pairCondition, pairFilterFields } from '../../corpora/pair-filter'
import { scanOutputs } from '../../corpora/scan-outputs'
import { scoreOfOutput } from '../../corpora/shown-scores'
import { db, type Tx } from '../../db/client'
import type { Actor } from '../../projects/actor'
import { requireRole } from '../../projects/require-role'
import { mineInputSchema, type MineInput } from './mining-store'

/** A data set that was cut from a mined one, and the score ranges that it was cut by. */
const selectionSchema = z.object({ datasetId: z.string(), range: z.array(z.string()) })
export type Selection = z.output<typeof selectionSchema>

export const miningViewSchema = z
  .object({
    datasetId: z.string(),
    name: z.string(),
    lang: z.string(),
    signature: z.string().nullable(),
    system: z.string().nullable().describe('The system that holds the mined pairs. Null if there is none.'),
    funnel: z.array(funnelStepSchema),
    notices: z.array(z.string()),
    metrics: z.array(datasetMetricSchema),
    batch: mineInputSchema
      .extend({ id: z.string(), status: z.enum(['running', 'done', 'failed', 'cancelled']) })
      .describe('The batch that mined it, with what it was asked.'),
    busy: z.boolean().describe('A batch is still adding pairs or scores.'),
    selections: z.array(selectionSchema.extend({ name: z.string() })),
  })
  .meta({ id: 'Mining' })
export type MiningView = z.output<typeof miningViewSchema>

/** Checks no permission: the caller has done so for `projectId`. */
export async function findMining(where: z.output<typeof datasetInput>, tx: Tx = db()) {
  const dataset = await findDataset(where, tx)
  const mining = await tx.mining.findUnique({ where: { datasetId: dataset.id } })
  if (!mining) throw new ParaPanelError('not-found', 'This data set was not mined.')
  return { ...mining, dataset, funnel: mining.funnel as FunnelStep[], selections: mining.selections as Selection[] }
}

/** For use cases that count or copy mined pairs, and must leave out those that were generated beside them. */
export async function requireMinedSystem(datasetId: string): Promise<string> {
  const system = await minedSystem(datasetId)
  if (system === null) throw new ParaPanelError('not-found', 'This data set holds no mined pairs.')
  return system
}

export async function getMining(actor: Actor, input: z.input<typeof datasetInput>): Promise<MiningView> {
  const { projectId, datasetId } = parseInput(datasetInput, input)
  await requireRole(actor, projectId, 'viewer')
  const { dataset, signature, funnel, notices, selections } = await findMining({ projectId, datasetId })
  const part = await db().batchPart.findFirstOrThrow({
    where: { task: 'collect', batch: { datasetId } },
    include: { batch: true },
  })
  const existing = await db().dataset.findMany({
    where: { projectId, id: { in: selections.map((each) => each.datasetId) } },
  })
  return {
    ...{ datasetId, name: dataset.name, lang: dataset.lang, signature, funnel, notices },
    system: await minedSystem(datasetId),
    metrics: await datasetMetrics(datasetId),
    batch: { ...(part.input as MineInput), id: part.batchId, status: part.batch.status },
    busy: (await db().batch.count({ where: { datasetId, status: 'running' } })) > 0,
    selections: selections.flatMap((each) =>
      existing.filter(({ id }) => id === each.datasetId).map(({ name }) => ({ ...each, name })),
    ),
  }
}

export const listScoresInput = datasetInput.extend({ metric: nameField, system: pairFilterFields.system })

export const listScoresReply = z.object({ values: z.array(z.number().nullable()) })

/** One metric's score for every output of a data set, always in the same order. Null where there is none. */
export async function listScores(
  actor: Actor,
  input: z.input<typeof listScoresInput>,
): Promise<z.output<typeof listScoresReply>> {
  const { projectId, datasetId, metric, system } = parseInput(listScoresInput, input)
  await requireRole(actor, projectId, 'viewer')
  await findDataset({ projectId, datasetId })
  const score = scoreOfOutput(metricNamed(await datasetMetrics(datasetId), metric))
  const slices: [id: number, value: number | null][][] = []
  await scanOutputs({ datasetId }, async (tx, outputs) => {
    const [{ rows }] = await tx.$queryRaw<{ rows: (typeof slices)[number] }[]>`
      SELECT coalesce(json_agg(json_build_array(o.id, ${score})), '[]') AS rows FROM ${outputs}
      WHERE ${pairCondition({ system, range: [] }, [])}`
    slices.push(rows)
  })
  const scores = slices.flat().sort(([a], [b]) => a - b)
  return { values: scores.map(([, value]) => value) }
}
