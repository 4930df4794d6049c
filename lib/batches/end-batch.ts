import { hideIfEmpty, showVariant } from '../corpora/score-variants'
import type { Tx } from '../db/client'
import { NOTHING_HIDDEN } from '../operations/clean-up'
import type { GenerateInput } from './generate-task'

/** Gives a batch its last status, and settles what it leaves in its data set. The caller holds `lockTexts`. */
export async function endBatch(tx: Tx, id: string, status: 'done' | 'failed' | 'cancelled'): Promise<void> {
  const { datasetId, parts } = await tx.batch.update({
    where: { id },
    data: { status, finishedAt: new Date() },
    include: { parts: { include: { _count: { select: { failures: true } } } } },
  })
  // New scores take the place of those of other options only now, so that a part which fails displaces nothing.
  for (const { task, signature, error, done, total, _count } of parts) {
    if (task !== 'score' || !signature) continue
    const finished = !error && done === total
    if (finished && _count.failures <= done / 2) await showVariant(tx, datasetId, { signature })
    // After a cancellation, a worker may still be saving the scores that it has.
    else if (finished || error) await hideIfEmpty(tx, datasetId, signature)
  }

  const generating = await tx.batchPart.findMany({
    where: { task: 'generate', batch: { datasetId, status: 'running' } },
  })
  const systemsOf = (some: typeof generating) =>
    some.filter(({ task }) => task === 'generate').map(({ input }) => (input as GenerateInput).system)
  // A retry makes these systems again.
  await tx.system.deleteMany({
    where: {
      datasetId,
      name: { in: systemsOf(parts), notIn: systemsOf(generating) },
      hiddenFrom: NOTHING_HIDDEN,
      outputs: { none: {} },
    },
  })
}
