import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { nameField, recordOf } from '@/core/fields'
import { findMetric, quickMetrics } from '@/inference/metrics/list'
import { checkRequest } from '@/inference/metrics/prepare-metric'
import type { DatasetRef } from '../corpora/find-dataset'
import { hasReferences } from '../corpora/shown'
import type { Tx } from '../db/client'
import { createBatch, type StartedBatch } from './create-batch'
import type { ScoreInput } from './score-task'
import type { PartSpec } from './task'

export const optionsField = recordOf(z.unknown(), 100)
  .refine(
    (options) => !/\\u(0000|d[89a-f])/.test(JSON.stringify(options)),
    'This holds a character that cannot be stored.',
  )
  .default({})

export const scoringFields = {
  metrics: z
    .array(z.union([nameField, z.object({ name: nameField, options: optionsField })]))
    .max(50)
    .default([])
    .describe('Metrics by name, or as `{name, options}`.'),
  lowerTokenized: z
    .boolean()
    .default(false)
    .describe('Score lower-cased, tokenised text, as the document-paraphrase paper does.'),
}

export type ScoringChoice = z.output<z.ZodObject<typeof scoringFields>>

function scorePart(input: ScoreInput): PartSpec {
  const { metric } = checkRequest(input)
  return { task: 'score', label: metric.label, input, urgent: metric.needs === 'nothing' }
}

export function scoreParts({ metrics: requests, lowerTokenized }: ScoringChoice): PartSpec[] {
  const inputs = requests.map((request) => ({
    ...(typeof request === 'string' ? { name: request, options: {} } : request),
    lowerTokenized,
  }))
  const twice = inputs.find(({ name }, at) => inputs.findIndex((other) => other.name === name) !== at)
  if (twice) throw new ParaPanelError('invalid', `The metric ${twice.name} is named twice.`)
  return inputs.map(scorePart)
}

/** For a data set without references. */
export function refuseReferenceMetrics({ metrics: requests }: ScoringChoice): void {
  const needy = requests
    .map((one) => findMetric(typeof one === 'string' ? one : one.name))
    .find((metric) => metric.usesReferences)
  if (needy)
    throw new ParaPanelError(
      'invalid',
      `${needy.label} needs references, and this data set has none. Add a file of references first.`,
    )
}

/**
 * The chosen metrics, and before them all those that need no model or service. These keep the options with which
 * the data set was scored before, so that one column never mixes two signatures.
 */
export async function withQuickScoreParts(tx: Tx, datasetId: string, scoring: ScoringChoice): Promise<PartSpec[]> {
  const chosen = scoreParts(scoring)
  const shown = await tx.datasetScorer.findMany({ where: { datasetId } })
  const references = await hasReferences(tx, datasetId)
  if (!references) refuseReferenceMetrics(scoring)
  const quick = quickMetrics({ references })
    .filter(({ name }) => !chosen.some(({ input }) => (input as ScoreInput).name === name))
    .map(({ name }) => {
      const earlier = shown.find(({ metric }) => metric === name)?.request as ScoreInput | null | undefined
      return scorePart({
        name,
        options: earlier?.options ?? {},
        lowerTokenized: scoring.lowerTokenized || (earlier?.lowerTokenized ?? false),
      })
    })
  return [...quick, ...chosen]
}

/** Starts the scoring that every new output gets. */
export async function queueQuickScores(
  tx: Tx,
  dataset: DatasetRef,
  title = 'Score new outputs',
): Promise<StartedBatch> {
  const parts = await withQuickScoreParts(tx, dataset.id, { metrics: [], lowerTokenized: false })
  return createBatch(tx, dataset, { kind: 'score', title, stages: [parts] })
}
