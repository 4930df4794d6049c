import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { requiredText } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { transaction, type Tx } from '../db/client'
import { lockTexts } from '../operations/lock-texts'
import { runOperation } from '../operations/operation'
import type { Actor } from '../projects/actor'
import { recordAudit } from '../projects/record-audit'
import { requireRole } from '../projects/require-role'
import { datasetInput, findDataset, freeDatasetName } from './find-dataset'

export const renameDatasetInput = datasetInput.extend({ name: requiredText(200) })

export async function renameDataset(actor: Actor, input: z.input<typeof renameDatasetInput>): Promise<void> {
  const { name, ...where } = parseInput(renameDatasetInput, input)
  await requireRole(actor, where.projectId, 'researcher')
  await transaction(async (tx) => {
    await lockTexts(tx, where.projectId)
    const dataset = await findDataset(where, tx)
    if (name !== dataset.name && name !== (await freeDatasetName(tx, where.projectId, name))) {
      throw new ParaPanelError('conflict', `Another data set is called "${name}".`)
    }
    await tx.dataset.update({ where: { id: dataset.id }, data: { name } })
  })
}

/** `hide` makes something vanish in one transaction, and returns its name. Its rows then go in short steps. */
function hideAndRemove(
  actor: Actor,
  projectId: string,
  label: string,
  hide: (tx: Tx) => Promise<string>,
): Promise<void> {
  const spec = { kind: 'corpora', targetId: projectId, projectId, userId: actor.id, label } as const
  return runOperation(spec, async ({ step, removeHidden }) => {
    await step(async (tx) => {
      await lockTexts(tx, projectId)
      if (await tx.operation.count({ where: { projectId, kind: 'launch' } }))
        throw new ParaPanelError('conflict', 'A study of this project is being launched. Try again in a moment.')
      await recordAudit(tx, actor, { projectId, action: 'data.deleted', detail: await hide(tx) })
    })
    await removeHidden()
  })
}

/** Removes a data set with its batches. Studies keep their own copy of its texts, and their ratings. */
export async function deleteDataset(actor: Actor, input: z.input<typeof datasetInput>): Promise<void> {
  const { projectId, datasetId } = parseInput(datasetInput, input)
  await requireRole(actor, projectId, 'researcher')
  await hideAndRemove(actor, projectId, 'Deleting a data set', async (tx) => {
    const { name } = await findDataset({ projectId, datasetId }, tx)
    await refuseIfStudied(tx, datasetId)
    // Trials hold copies of its texts.
    const where = { projectId, OR: [{ id: datasetId }, { trial: true }] }
    await tx.batch.deleteMany({ where: { dataset: where } })
    await tx.study.updateMany({ where: { datasetId }, data: { datasetId: null } })
    await tx.dataset.updateMany({ where, data: { hiddenFrom: 0 } })
    return name
  })
}

/** A study's results take their automatic scores from its data set, and would lose them. */
async function refuseIfStudied(tx: Tx, datasetId: string): Promise<void> {
  const study = await tx.study.findFirst({ where: { datasetId, status: { in: ['running', 'paused'] } } })
  if (study) throw new ParaPanelError('conflict', `The study "${study.name}" uses this data set. Close it first.`)
}

export const deleteSystemInput = datasetInput.extend({ systemId: z.int32() })

/** Removes one system's outputs from a data set. */
export async function deleteSystem(actor: Actor, input: z.input<typeof deleteSystemInput>): Promise<void> {
  const { projectId, datasetId, systemId } = parseInput(deleteSystemInput, input)
  await requireRole(actor, projectId, 'researcher')
  await hideAndRemove(actor, projectId, 'Deleting a system', async (tx) => {
    const dataset = await findDataset({ projectId, datasetId }, tx)
    const [system] = await tx.system.updateManyAndReturn({
      where: { id: systemId, datasetId },
      data: { hiddenFrom: 0 },
    })
    if (!system) throw new ParaPanelError('not-found', 'There is no such system in this data set.')
    return `${system.name} in ${dataset.name}`
  })
}
