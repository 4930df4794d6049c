import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField, nameField } from '@/core/fields'
import { db, type Tx } from '../db/client'
import { abandoned } from '../db/abandoned'
import { shown } from './shown'

export interface DatasetRef {
  id: string
  projectId: string
  name: string
  lang: string
}

export const datasetInput = z.object({ projectId: idField, datasetId: idField })

export type DatasetKey = z.output<typeof datasetInput>

export const langField = nameField
  .trim()
  .regex(/^[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}$/, 'Use a language tag, such as en, de or pt-BR.')
  .describe('The language of the texts, as a BCP 47 tag.')

/** Checks no permission: the caller has done so for `projectId`. */
export async function findDataset({ projectId, datasetId }: DatasetKey, tx: Tx = db()) {
  const dataset = await tx.dataset.findFirst({ where: { id: datasetId, projectId, ...shown } })
  if (!dataset) throw new ParaPanelError('not-found', 'There is no such data set in this project.')
  return dataset
}

export const isMined = async (datasetId: string): Promise<boolean> =>
  (await db().batch.count({ where: { datasetId, kind: 'mine' } })) > 0

/** The name itself, or with the first number that no data set of the project has yet. */
export async function freeDatasetName(tx: Tx, projectId: string, wanted: string): Promise<string> {
  const datasets = await tx.dataset.findMany({
    where: { projectId, trial: false, NOT: abandoned },
    select: { name: true },
  })
  const taken = new Set(datasets.map(({ name }) => name))
  let name = wanted
  for (let number = 2; taken.has(name); number++) name = `${wanted} (${number})`
  return name
}

/** A data set that a batch is about to fill again. If it was abandoned, another may have taken its name meanwhile. */
export async function relisted(tx: Tx, id: string): Promise<DatasetRef> {
  const unlisted = await tx.dataset.findFirst({ where: { id, trial: false, ...abandoned } })
  const name = unlisted ? await freeDatasetName(tx, unlisted.projectId, unlisted.name) : undefined
  return tx.dataset.update({ where: { id }, data: { name } })
}
