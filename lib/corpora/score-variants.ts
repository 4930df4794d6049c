import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { metrics } from '@/inference/metrics/list'
import { type ListedMetric, withTraits } from '@/inference/metrics/listed-metric'
import { optionApplies } from '@/inference/option-applies'
import { db, Prisma, transaction, type Tx } from '../db/client'
import type { ScoreBasis } from '../db/generated/enums'
import type { Actor } from '../projects/actor'
import { recordAudit } from '../projects/record-audit'
import { requireRole } from '../projects/require-role'
import { datasetInput, findDataset } from './find-dataset'
import { scanOutputs } from './scan-outputs'
import { contextOf, type ScoreKey, scoreOfOutput } from './shown-scores'

// A variant is a metric under one signature. A data set keeps all that it was scored with, and shows one per metric.

export const scoreVariantSchema = z
  .object({
    scorerId: z.int(),
    metric: z.string(),
    label: z.string(),
    signature: z.string(),
    shown: z.boolean().describe('Whether pages, exports and studies’ results use it for this metric.'),
    scored: z.int().describe('How many of the data set’s outputs have its score.'),
    options: z.array(z.object({ label: z.string(), value: z.string() })).describe('What was asked for, in words.'),
  })
  .meta({ id: 'ScoreVariant' })
export type ScoreVariant = z.output<typeof scoreVariantSchema>

type Request = { options?: Record<string, unknown>; lowerTokenized?: boolean }

const inWords = (value: unknown): string =>
  typeof value === 'boolean' ? (value ? 'yes' : 'no') : [value ?? []].flat().join('\n')

/** Under the labels of the form. What the form hides under "More options" is named only if it was changed. */
function describeOptions(metric: ListedMetric, { options = {}, lowerTokenized }: Request): ScoreVariant['options'] {
  const { properties = {} } = z.toJSONSchema(metric.options, { io: 'input', unrepresentable: 'any' })
  const all = properties as Record<string, z.core.JSONSchema.JSONSchema>
  const described = Object.entries(all).flatMap(([name, { title = name, default: usual, advanced }]) => {
    const value = inWords(options[name] ?? usual)
    return !value || !optionApplies(name, all, options) || (advanced && value === inWords(usual))
      ? []
      : [{ label: title, value }]
  })
  const lowered = lowerTokenized && !metric.readsAsWritten
  return lowered ? [...described, { label: 'Text', value: 'lower-cased and tokenised' }] : described
}

async function hasScores(tx: Tx, datasetId: string, scorerId: number): Promise<boolean> {
  const { basis } = await tx.scorer.findUniqueOrThrow({ where: { id: scorerId } })
  const found = await tx.$queryRaw<unknown[]>`
    SELECT 1 FROM "System" s JOIN "Output" o ON o."systemId" = s.id JOIN "Score" c ON c."pairId" = o."pairId"
    WHERE s."datasetId" = ${datasetId} AND o.id < s."hiddenFrom"
      AND c."scorerId" = ${scorerId} AND c.context = ${contextOf[basis]} AND c.value IS NOT NULL LIMIT 1`
  return found.length > 0
}

async function countScored(datasetId: string, metric: ScoreKey): Promise<number> {
  let scored = 0
  await scanOutputs({ datasetId }, async (tx, outputs) => {
    const [{ count }] = await tx.$queryRaw<{ count: number }[]>`
      SELECT count(${scoreOfOutput(metric)})::int FROM ${outputs}`
    scored += count
  })
  return scored
}

/**
 * The shown variants and the others that have scores, in the order of the list of metrics. `scoredWith` spares
 * counting the shown ones again.
 */
export async function scoreVariants(
  datasetId: string,
  scoredWith: (metric: string) => number,
): Promise<ScoreVariant[]> {
  const rows = await db().scoreVariant.findMany({
    where: { datasetId },
    include: { scorer: { include: { datasets: { where: { datasetId }, select: { metric: true } } } } },
    orderBy: { scorerId: 'asc' },
  })
  const variants: ScoreVariant[] = []
  for (const metric of metrics) {
    for (const { scorerId, scorer, request } of rows.filter(({ scorer }) => scorer.metric === metric.name)) {
      const shown = scorer.datasets.length > 0
      const scored = shown ? scoredWith(metric.name) : await countScored(datasetId, { scorerId, basis: scorer.basis })
      const options = describeOptions(metric, (request ?? {}) as Request)
      const { label } = withTraits(metric, (request as Request | null)?.options)
      if (shown || scored > 0)
        variants.push({ scorerId, metric: metric.name, label, signature: scorer.signature, shown, scored, options })
    }
  }
  return variants
}

/** Makes a variant the one that its data set shows, and returns its scorer. */
export async function showVariant(tx: Tx, datasetId: string, which: Prisma.ScorerWhereInput) {
  const variant = await tx.scoreVariant.findFirst({ where: { datasetId, scorer: which }, include: { scorer: true } })
  if (!variant) return undefined
  const key = { datasetId, metric: variant.scorer.metric }
  const shown = { scorerId: variant.scorerId, request: variant.request ?? Prisma.DbNull }
  await tx.datasetScorer.upsert({ where: { datasetId_metric: key }, create: { ...key, ...shown }, update: shown })
  return variant.scorer
}

/** Records that a data set is about to be scored. The variant is shown at once only if that displaces no score. */
export async function addVariant(
  tx: Tx,
  datasetId: string,
  { request, ...scorer }: { metric: string; signature: string; basis?: ScoreBasis; request: object },
): Promise<void> {
  const { metric, signature } = scorer
  await tx.scorer.createMany({ data: scorer, skipDuplicates: true })
  const { id: scorerId } = await tx.scorer.findUniqueOrThrow({ where: { signature } })
  const key = { datasetId, scorerId }
  await tx.scoreVariant.upsert({ where: { datasetId_scorerId: key }, create: { ...key, request }, update: { request } })
  const shown = await tx.datasetScorer.findUnique({ where: { datasetId_metric: { datasetId, metric } } })
  if (!shown || shown.scorerId === scorerId || !(await hasScores(tx, datasetId, shown.scorerId)))
    await showVariant(tx, datasetId, { id: scorerId })
}

/** Takes away the column that a failed first attempt at a metric would leave empty. */
export async function hideIfEmpty(tx: Tx, datasetId: string, signature: string): Promise<void> {
  const shown = await tx.datasetScorer.findFirst({ where: { datasetId, scorer: { signature } } })
  if (shown && !(await hasScores(tx, datasetId, shown.scorerId)))
    await tx.datasetScorer.deleteMany({ where: { datasetId, scorerId: shown.scorerId } })
}

export const showScoresInput = datasetInput.extend({ scorerId: z.int32() })

/** Switches a metric to another of the data set's variants. Nothing is computed, and nothing is removed. */
export async function showScores(actor: Actor, input: z.input<typeof showScoresInput>): Promise<void> {
  const { projectId, datasetId, scorerId } = parseInput(showScoresInput, input)
  await requireRole(actor, projectId, 'researcher')
  await transaction(async (tx) => {
    const { name } = await findDataset({ projectId, datasetId }, tx)
    const scorer = await showVariant(tx, datasetId, { id: scorerId })
    if (!scorer) throw new ParaPanelError('not-found', 'This data set has no such scores.')
    await recordAudit(tx, actor, { projectId, action: 'scores.switched', detail: `${name} shows ${scorer.signature}` })
  })
}
