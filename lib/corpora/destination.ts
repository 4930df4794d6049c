import { ParaPanelError } from '@/core/error'
import type { Tx } from '../db/client'
import { NOTHING_HIDDEN } from '../operations/clean-up'
import { lockTexts } from '../operations/lock-texts'
import type { Step } from '../operations/steps'
import { markChanged } from './dataset-version'
import type { DatasetRef } from './find-dataset'

/** Where new sources and outputs go, and in which transactions. */
export interface Destination {
  dataset: DatasetRef
  /** Runs the storing of one chunk of records. */
  step: Step
  /** Whether the new rows stay hidden, until `reveal` is called. */
  hides: boolean
}

/** For a batch, whose step stores all that it has in one transaction. */
export async function inTransaction(tx: Tx, dataset: DatasetRef): Promise<Destination> {
  await lockTexts(tx, dataset.projectId)
  // Sources added now would be hidden with those of the import, and be removed with them if it fails.
  if (await tx.dataset.count({ where: { id: dataset.id, hiddenFrom: { lt: NOTHING_HIDDEN } } }))
    throw new ParaPanelError('conflict', `A file is being imported into "${dataset.name}". Retry when that has ended.`)
  return { dataset, step: (work) => work(tx), hides: false }
}

/** Hides the sources that a data set gets from now on. Ids only grow, so one number says which those are. */
export async function hideNewSources(tx: Tx, datasetId: string): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Dataset" SET "hiddenFrom" = nextval(pg_get_serial_sequence('"Source"', 'id')) WHERE id = ${datasetId}`
}

/** The same for the outputs of a system. */
export async function hideNewOutputs(tx: Tx, systemId: number): Promise<void> {
  await tx.$executeRaw`
    UPDATE "System" SET "hiddenFrom" = nextval(pg_get_serial_sequence('"Output"', 'id')) WHERE id = ${systemId}`
}

/** Shows at once all that an import has added to a data set. */
export async function reveal(tx: Tx, datasetId: string): Promise<void> {
  const data = { hiddenFrom: NOTHING_HIDDEN }
  await tx.dataset.update({ where: { id: datasetId }, data })
  await tx.system.updateMany({ where: { datasetId }, data })
  await markChanged(tx, datasetId)
}
