import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { nameField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { transaction, type Tx } from '../db/client'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { changeAlone } from './change-dataset'
import { markChanged } from './dataset-version'
import { datasetInput, findDataset } from './find-dataset'

export const ownScoresInput = datasetInput.extend({ metric: nameField.describe('The name of the scores.') })

/** Returns the data set's name. */
async function update(
  tx: Tx,
  { metric, ...where }: z.output<typeof ownScoresInput>,
  data: { hidden: true } | { lowerIsBetter: boolean },
): Promise<string> {
  const { id: datasetId, name } = await findDataset(where, tx)
  const { count } = await tx.ownMetric.updateMany({ where: { datasetId, name: metric, hidden: false }, data })
  if (count === 0) throw new ParaPanelError('not-found', `This data set has no uploaded scores called "${metric}".`)
  await markChanged(tx, datasetId)
  return name
}

export const directOwnScoresInput = ownScoresInput.extend({ lowerIsBetter: z.boolean() })

/** Says which way a researcher's own scores are better. */
export async function directOwnScores(actor: Actor, input: z.input<typeof directOwnScoresInput>): Promise<void> {
  const { lowerIsBetter, ...where } = parseInput(directOwnScoresInput, input)
  await requireRole(actor, where.projectId, 'researcher')
  await transaction((tx) => update(tx, where, { lowerIsBetter }))
}

export async function removeOwnScores(actor: Actor, input: z.input<typeof ownScoresInput>): Promise<void> {
  const where = parseInput(ownScoresInput, input)
  await requireRole(actor, where.projectId, 'researcher')
  await changeAlone(actor, where.projectId, { label: 'Removing scores' }, async (tx) => {
    return `The scores ${where.metric} in ${await update(tx, where, { hidden: true })}`
  })
}
