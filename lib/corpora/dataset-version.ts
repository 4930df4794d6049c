import { createHash } from 'node:crypto'
import { LRUCache } from 'lru-cache'
import { db, type Tx } from '../db/client'
import { singleton } from '../singleton'
import { shown } from './shown'

/** Records that a data set's sources, outputs, columns or own scores have changed outside a batch. */
export async function markChanged(tx: Tx, datasetId: string): Promise<void> {
  await tx.dataset.update({ where: { id: datasetId }, data: { revision: { increment: 1 } } })
}

async function versionOf(datasetId: string, { withScores }: { withScores: boolean }): Promise<string> {
  const dataset = await db().dataset.findUnique({
    where: { id: datasetId },
    select: {
      projectId: true,
      revision: true,
      systems: { where: shown, select: { id: true, name: true }, orderBy: { id: 'asc' } },
      scorers: withScores && { select: { scorerId: true }, orderBy: { metric: 'asc' } },
      variants: withScores && { select: { scorerId: true }, orderBy: { scorerId: 'asc' } },
    },
  })
  // A batch of any data set in the project can score pairs that this one shares.
  const projectId = dataset?.projectId ?? ''
  const parts = withScores ? { batch: { projectId } } : { batch: { datasetId }, task: { not: 'score' } }
  const batches = [
    await db().batchPart.aggregate({ where: parts, _sum: { done: true }, _max: { id: true }, _count: true }),
    await db().batch.aggregate({
      where: withScores ? { projectId } : { datasetId, kind: { not: 'score' } },
      _max: { queuedAt: true, finishedAt: true },
    }),
  ]
  return createHash('sha256')
    .update(JSON.stringify([datasetId, dataset, batches]))
    .digest('base64url')
}

/** Cheap to get, and changes whenever anything that a data set shows could have: texts, columns or scores. */
export const datasetVersion = (datasetId: string): Promise<string> => versionOf(datasetId, { withScores: true })

/** The same, apart from the scores that batches compute. */
export const contentVersion = (datasetId: string): Promise<string> => versionOf(datasetId, { withScores: false })

/** Keeps what takes a walk through a whole data set, for as long as its version stays. Callers must not change it. */
export function keptByVersion<Result extends object>(
  name: string,
  version: (datasetId: string) => Promise<string>,
  workOut: (datasetId: string) => Promise<Result>,
): (datasetId: string) => Promise<Result> {
  const cache = singleton(
    `data set ${name}`,
    () =>
      new LRUCache<string, Result, () => Promise<Result>>({
        max: 100,
        ignoreFetchAbort: true,
        fetchMethod: (_version, _stale, { context: work }) => work(),
      }),
  )
  return async (datasetId) => cache.forceFetch(await version(datasetId), { context: () => workOut(datasetId) })
}
