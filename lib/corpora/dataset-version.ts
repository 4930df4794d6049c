import { createHash } from 'node:crypto'
import { db, type Tx } from '../db/client'

/** Records that a data set's sources, outputs, columns or own scores have changed outside a batch. */
export async function markChanged(tx: Tx, datasetId: string): Promise<void> {
  await tx.dataset.update({ where: { id: datasetId }, data: { revision: { increment: 1 } } })
}

/** Cheap to get, and changes whenever anything that a data set shows could have: texts, columns or scores. */
export async function datasetVersion(datasetId: string): Promise<string> {
  const dataset = await db().dataset.findUnique({
    where: { id: datasetId },
    select: {
      projectId: true,
      revision: true,
      systems: { where: { hiddenFrom: { gt: 0 } }, select: { id: true, name: true }, orderBy: { id: 'asc' } },
      scorers: { select: { scorerId: true }, orderBy: { metric: 'asc' } },
      variants: { select: { scorerId: true }, orderBy: { scorerId: 'asc' } },
    },
  })
  // A batch of any data set in the project can score pairs that this one shares.
  const projectId = dataset?.projectId ?? ''
  const batches = [
    await db().batchPart.aggregate({ where: { batch: { projectId } }, _sum: { done: true }, _count: true }),
    await db().batch.aggregate({ where: { projectId }, _max: { queuedAt: true, finishedAt: true } }),
  ]
  return createHash('sha256')
    .update(JSON.stringify([datasetId, dataset, batches]))
    .digest('base64url')
}
