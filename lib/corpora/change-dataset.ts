import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { requiredText } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { transaction, type Tx } from '../db/client'
import { limits } from '../formats/limits'
import { lockTexts } from '../operations/lock-texts'
import { runOperation } from '../operations/operation'
import type { Actor } from '../projects/actor'
import { recordAudit } from '../projects/record-audit'
import { requireRole } from '../projects/require-role'
import { markChanged } from './dataset-version'
import { hideNewSources } from './destination'
import { datasetInput, findDataset, freeDatasetName } from './find-dataset'
import { shown } from './shown'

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

/**
 * Makes a change in one transaction, while no import or launch is half way. `change` returns what the audit log says.
 * The rows that it has hidden then go in short steps.
 */
export function changeAlone(
  actor: Actor,
  projectId: string,
  { label, action = 'data.deleted' }: { label: string; action?: string },
  change: (tx: Tx) => Promise<string>,
): Promise<void> {
  const spec = { kind: 'corpora', targetId: projectId, projectId, userId: actor.id, label } as const
  return runOperation(spec, async ({ step, removeHidden }) => {
    await step(async (tx) => {
      await lockTexts(tx, projectId)
      if (await tx.operation.count({ where: { projectId, kind: 'launch' } }))
        throw new ParaPanelError('conflict', 'A study of this project is being launched. Try again in a moment.')
      await recordAudit(tx, actor, { projectId, action, detail: await change(tx) })
    })
    await removeHidden()
  })
}

/** Removes a data set with its batches. Studies keep their own copy of its texts, and their ratings. */
export async function deleteDataset(actor: Actor, input: z.input<typeof datasetInput>): Promise<void> {
  const { projectId, datasetId } = parseInput(datasetInput, input)
  await requireRole(actor, projectId, 'researcher')
  await changeAlone(actor, projectId, { label: 'Deleting a data set' }, async (tx) => {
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

const noSuchSystem = () => new ParaPanelError('not-found', 'There is no such system in this data set.')

export const deleteSystemInput = datasetInput.extend({ systemId: z.int32() })

/** Removes one system's outputs from a data set. */
export async function deleteSystem(actor: Actor, input: z.input<typeof deleteSystemInput>): Promise<void> {
  const { projectId, datasetId, systemId } = parseInput(deleteSystemInput, input)
  await requireRole(actor, projectId, 'researcher')
  await changeAlone(actor, projectId, { label: 'Deleting a system' }, async (tx) => {
    const dataset = await findDataset({ projectId, datasetId }, tx)
    const [system] = await tx.system.updateManyAndReturn({
      where: { id: systemId, datasetId },
      data: { hiddenFrom: 0 },
    })
    if (!system) throw noSuchSystem()
    return `${system.name} in ${dataset.name}`
  })
}

export const renameSystemInput = deleteSystemInput.extend({ name: requiredText(limits.nameCharacters) })

/** Drafts and retries follow the new name. Launched studies keep the one that they were launched with. */
export async function renameSystem(actor: Actor, input: z.input<typeof renameSystemInput>): Promise<void> {
  const { projectId, datasetId, systemId, name } = parseInput(renameSystemInput, input)
  await requireRole(actor, projectId, 'researcher')
  await changeAlone(actor, projectId, { label: 'Renaming a system', action: 'system.renamed' }, async (tx) => {
    const dataset = await findDataset({ projectId, datasetId }, tx)
    const system = await tx.system.findFirst({ where: { id: systemId, datasetId, ...shown } })
    if (!system) throw noSuchSystem()
    if (await tx.system.count({ where: { datasetId, name, id: { not: systemId } } }))
      throw new ParaPanelError('conflict', `Another system of this data set is called "${name}".`)
    // Workers know a system by its name.
    const fills = (system: string) => ({ task: 'generate', input: { path: ['system'], equals: system } })
    const filling = await tx.batch.findFirst({
      where: {
        datasetId,
        status: 'running',
        parts: { some: { OR: [{ task: 'store' }, fills(system.name), fills(name)] } },
      },
    })
    if (filling) {
      throw new ParaPanelError(
        'conflict',
        `The batch "${filling.title}" is using one of these names. Wait for its end, or cancel it and resume it afterwards.`,
      )
    }
    await tx.system.update({ where: { id: systemId }, data: { name } })
    for (const { id, input } of await tx.batchPart.findMany({ where: { batch: { datasetId }, ...fills(system.name) } }))
      await tx.batchPart.update({ where: { id }, data: { label: name, input: { ...(input as object), system: name } } })
    await renameInDrafts(tx, datasetId, system.name, name)
    return `${system.name} to ${name} in ${dataset.name}`
  })
}

async function renameInDrafts(tx: Tx, datasetId: string, from: string, to: string): Promise<void> {
  const naming = { path: ['sample', 'systems'], array_contains: [from] }
  for (const draft of await tx.study.findMany({ where: { datasetId, status: 'draft', design: naming } })) {
    const design = draft.design as { sample: { systems: string[] } }
    design.sample.systems = design.sample.systems.map((name) => (name === from ? to : name))
    await tx.study.update({ where: { id: draft.id }, data: { design } })
  }
}

/** Only a data set's last sources can be hidden. Others go in one transaction, which has to be short. */
const MOST_FROM_THE_MIDDLE = 200

export const removeSourcesInput = datasetInput.extend({
  sourceId: z.int32(),
  count: z
    .int32()
    .min(1)
    .default(1)
    .describe(`How many sources, from this one on. Over ${MOST_FROM_THE_MIDDLE} only if they are the data set’s last.`),
})

/** Removes sources that follow one another, as those of one upload do, with their outputs. */
export async function removeSources(actor: Actor, input: z.input<typeof removeSourcesInput>): Promise<void> {
  const { projectId, datasetId, sourceId, count } = parseInput(removeSourcesInput, input)
  await requireRole(actor, projectId, 'researcher')
  await changeAlone(actor, projectId, { label: 'Removing sources' }, async (tx) => {
    const dataset = await findDataset({ projectId, datasetId }, tx)
    const first = await tx.source.findFirst({ where: { id: sourceId, datasetId } })
    if (!first) throw new ParaPanelError('not-found', 'There is no such source in this data set.')
    const onwards = { datasetId, id: { gte: sourceId } }
    const rest = await tx.source.count({ where: onwards })
    if (count > rest)
      throw new ParaPanelError('invalid', `There are only ${rest} sources from this one on, not ${count}.`)
    if (count === (await tx.source.count({ where: { datasetId } })))
      throw new ParaPanelError('invalid', 'These are all of its sources. Delete the data set instead.')
    if (count === rest) {
      await tx.dataset.update({ where: { id: datasetId }, data: { hiddenFrom: sourceId } })
    } else if (count <= MOST_FROM_THE_MIDDLE) {
      const chosen = await tx.source.findMany({
        where: onwards,
        select: { id: true },
        orderBy: { id: 'asc' },
        take: count,
      })
      await tx.source.deleteMany({ where: { id: { in: chosen.map(({ id }) => id) } } })
      // This hides nothing, but has the clean-up remove their texts.
      await hideNewSources(tx, datasetId)
    } else {
      throw new ParaPanelError(
        'too-large',
        `Remove at most ${MOST_FROM_THE_MIDDLE} sources at a time, or all ${rest} from this one to the end.`,
      )
    }
    await markChanged(tx, datasetId)
    return `${count === 1 ? 'Item' : `${count} sources from item`} ${first.item} in ${dataset.name}`
  })
}
