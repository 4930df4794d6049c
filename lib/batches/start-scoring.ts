import type { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { datasetInput, findDataset } from '../corpora/find-dataset'
import { transaction } from '../db/client'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { createBatch, type StartedBatch } from './create-batch'
import { scoreParts, scoringFields } from './score-parts'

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
    const named = parts.length > 3 ? `${parts.length} metrics` : parts.map(({ label }) => label).join(', ')
    return createBatch(tx, dataset, { kind: 'score', title: `Score with ${named}`, stages: [parts] })
  })
}
