import type { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { findMetric } from '@/inference/metrics/list'
import { datasetInput, findDataset } from '../corpora/find-dataset'
import { hasReferences } from '../corpora/shown'
import { hasSourceRow } from '../corpora/unchanged-sources'
import { transaction } from '../db/client'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { createBatch, type StartedBatch } from './create-batch'
import { refuseReferenceMetrics, scoreParts, scoringFields } from './score-parts'

export const startScoringInput = datasetInput.extend(scoringFields)

export async function startScoring(actor: Actor, input: z.input<typeof startScoringInput>): Promise<StartedBatch> {
  const { projectId, datasetId, ...scoring } = parseInput(startScoringInput, input)
  await requireRole(actor, projectId, 'researcher')
  const parts = scoreParts(scoring)
  if (parts.length === 0) throw new ParaPanelError('invalid', 'Choose at least one metric.')
  return transaction(async (tx) => {
    const dataset = await findDataset({ projectId, datasetId }, tx)
    if (!(await tx.output.findFirst({ where: { system: { datasetId } }, select: { id: true } }))) {
      throw new ParaPanelError(
        'invalid',
        `"${dataset.name}" has no outputs to score yet. Generate or upload some first.`,
      )
    }
    if (!(await hasReferences(tx, datasetId))) refuseReferenceMetrics(scoring)
    const named = parts.length > 3 ? `${parts.length} metrics` : parts.map(({ label }) => label).join(', ')
    return createBatch(tx, dataset, { kind: 'score', title: `Score with ${named}`, stages: [parts] })
  })
}

/** Scores the sources as if they were outputs, with the data set's metrics and options, for a table's Source row. */
export async function startScoringSources(actor: Actor, input: z.input<typeof datasetInput>): Promise<StartedBatch> {
  const where = parseInput(datasetInput, input)
  await requireRole(actor, where.projectId, 'researcher')
  return transaction(async (tx) => {
    const dataset = await findDataset(where, tx)
    const shown = await tx.datasetScorer.findMany({
      where: { datasetId: dataset.id },
      include: { scorer: true },
      orderBy: { scorerId: 'asc' },
    })
    const parts = shown
      .filter(({ metric }) => hasSourceRow({ name: metric }))
      .map(({ metric, request, scorer }) => {
        const { label, needs } = findMetric(metric)
        const input = {
          name: metric,
          options: {},
          lowerTokenized: false,
          ...(request as object),
          shown: scorer.signature,
        }
        return { task: 'score-sources', label, input, urgent: needs === 'nothing' }
      })
    if (parts.length === 0) {
      const cause =
        'All scores of this data set compare an output with its source, so they say nothing about the sources alone.'
      throw new ParaPanelError('invalid', cause)
    }
    return createBatch(tx, dataset, { kind: 'score', title: 'Score the sources', stages: [parts] })
  })
}
