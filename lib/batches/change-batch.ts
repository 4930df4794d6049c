import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { relisted } from '../corpora/find-dataset'
import { Prisma, transaction, type Tx } from '../db/client'
import { lockTexts } from '../operations/lock-texts'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { beginStage, lockBatch } from './create-batch'
import { endBatch } from './end-batch'

export const batchInput = z.object({ projectId: idField, batchId: idField })

export const noSuchBatch = () => new ParaPanelError('not-found', 'There is no such batch in this project.')

async function lockedBatch(tx: Tx, { projectId, batchId }: z.output<typeof batchInput>) {
  const where = { id: batchId, projectId }
  if (!(await tx.batch.count({ where }))) throw noSuchBatch()
  // In the order in which a worker takes them.
  await lockTexts(tx, projectId)
  await lockBatch(tx, batchId)
  return tx.batch.findFirstOrThrow({ where })
}

/** Stops a batch, and keeps what it has finished. Workers stop within a second, and save the results that they have. */
export async function cancelBatch(actor: Actor, input: z.input<typeof batchInput>): Promise<void> {
  const where = parseInput(batchInput, input)
  await requireRole(actor, where.projectId, 'researcher')
  await transaction(async (tx) => {
    const { id, status } = await lockedBatch(tx, where)
    if (status !== 'running') return
    await tx.batchStep.deleteMany({ where: { part: { batchId: id } } })
    await endBatch(tx, id, 'cancelled')
  })
}

/** Runs a batch again. Each part plans only what is missing, so failed texts are tried again and nothing is doubled. */
export async function retryBatch(actor: Actor, input: z.input<typeof batchInput>): Promise<void> {
  const where = parseInput(batchInput, input)
  await requireRole(actor, where.projectId, 'researcher')
  await transaction(async (tx) => {
    const { id: batchId, status, datasetId } = await lockedBatch(tx, where)
    if (status === 'running') return
    await relisted(tx, datasetId)
    await tx.batchFailure.deleteMany({ where: { part: { batchId } } })
    await tx.batchPart.updateMany({
      where: { batchId },
      data: { total: null, done: 0, reused: 0, error: null, download: Prisma.DbNull },
    })
    await tx.batch.update({
      where: { id: batchId },
      data: { status: 'running', queuedAt: new Date(), finishedAt: null },
    })
    await beginStage(tx, batchId, 0)
  })
}
