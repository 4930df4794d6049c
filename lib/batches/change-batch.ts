import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { Prisma, transaction, type Tx } from '../db/client'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { beginStage, lockRun } from './create-batch'

export const runInput = z.object({ projectId: z.string(), batchId: z.string() })

export const noSuchRun = () => new ParaPanelError('not-found', 'There is no such batch in this project.')

async function lockedRun(tx: Tx, { projectId, batchId }: z.output<typeof runInput>) {
  const where = { id: batchId, projectId }
  if (!(await tx.run.count({ where }))) throw noSuchRun()
  await lockRun(tx, batchId)
  return tx.run.findFirstOrThrow({ where })
}

/** Stops a batch, and keeps what it has finished. Workers drop the steps that they hold within seconds. */
export async function cancelRun(actor: Actor, input: z.input<typeof runInput>): Promise<void> {
  const where = parseInput(runInput, input)
  await requireRole(actor, where.projectId, 'researcher')
  await transaction(async (tx) => {
    const { id, status } = await lockedRun(tx, where)
    if (status !== 'running') return
    await tx.runStep.deleteMany({ where: { part: { runId: id } } })
    await tx.run.update({ where: { id }, data: { status: 'cancelled', finishedAt: new Date() } })
  })
}

/** Runs a batch again. Each part plans only what is missing, so failed texts are tried again and nothing is doubled. */
export async function retryRun(actor: Actor, input: z.input<typeof runInput>): Promise<void> {
  const where = parseInput(runInput, input)
  await requireRole(actor, where.projectId, 'researcher')
  await transaction(async (tx) => {
    const { id: runId, status } = await lockedRun(tx, where)
    if (status === 'running') return
    await tx.runFailure.deleteMany({ where: { part: { runId } } })
    await tx.runPart.updateMany({
      where: { runId },
      data: { total: null, done: 0, reused: 0, error: null, download: Prisma.DbNull },
    })
    await tx.run.update({ where: { id: runId }, data: { status: 'running', queuedAt: new Date(), finishedAt: null } })
    await beginStage(tx, runId, 0)
  })
}
