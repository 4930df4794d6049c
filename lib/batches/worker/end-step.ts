import { repairText } from '@/core/repair-text'
import { Prisma, transaction, type Tx } from '../../db/client'
import type { BatchPart } from '../../db/generated/client'
import { lockTexts } from '../../operations/lock-texts'
import { beginStage, lockBatch } from '../create-batch'
import { endBatch } from '../end-batch'
import type { Outcome, PlannedSteps } from '../task'
import { nextPace } from '../time-left'

export interface StepRef {
  id: number
  size: number
  part: { id: number; batchId: string; stage: number; batch: { projectId: string } }
}

/**
 * Ends a step and applies `change`, unless the step was cancelled or another worker has already ended it. After the last
 * step of a stage, the batch begins its next stage or ends. Returns whether this call ended the step.
 */
async function endStep(
  step: StepRef,
  change: (tx: Tx, part: BatchPart) => Promise<Prisma.BatchPartUpdateInput>,
): Promise<boolean> {
  const { id, batchId, stage, batch } = step.part
  let ended = false
  await transaction(async (tx) => {
    // Deleting a data set takes these two locks in this order. Any other order could deadlock with it.
    await lockTexts(tx, batch.projectId)
    await lockBatch(tx, batchId)
    const { count } = await tx.batchStep.deleteMany({ where: { id: step.id } })
    ended = count > 0
    if (!ended) return
    const data = await change(tx, await tx.batchPart.findUniqueOrThrow({ where: { id } }))
    await tx.batchPart.update({ where: { id }, data: { ...data, download: Prisma.DbNull } })

    if (await tx.batchStep.findFirst({ where: { part: { batchId } }, select: { id: true } })) return
    const parts = await tx.batchPart.findMany({ where: { batchId }, select: { stage: true, error: true } })
    const goesOn = parts.some((part) => part.stage === stage && !part.error)
    if (goesOn && (await beginStage(tx, batchId, stage + 1))) return
    await endBatch(tx, batchId, parts.some(({ error }) => error) ? 'failed' : 'done')
  })
  return ended
}

async function saveOutcome(tx: Tx, partId: number, { save, failures = [], report }: Outcome) {
  await save?.(tx)
  if (failures.length > 0) {
    await tx.batchFailure.createMany({
      data: failures.map(({ item, note }) => ({ partId, item, note: repairText(note) })),
    })
  }
  return { report }
}

export function savePlannedSteps(
  step: StepRef,
  { steps, reused = 0, signature, ...outcome }: PlannedSteps<unknown>,
  unit: string,
): Promise<boolean> {
  return endStep(step, async (tx, { id: partId }) => {
    // One parameter for all, which is several times as fast as `createMany` on thousands of steps.
    await tx.$executeRaw`
      INSERT INTO "BatchStep" ("partId", work, size, rank)
      SELECT ${partId}, work, size, least(place, 2)
      FROM ROWS FROM (json_to_recordset(${JSON.stringify(steps)}::json) AS (work jsonb, size int))
        WITH ORDINALITY AS planned(work, size, place)`
    const total = steps.reduce((sum, { size }) => sum + size, reused)
    return { ...(await saveOutcome(tx, partId, outcome)), total, unit, done: reused, reused, signature }
  })
}

export function saveStep(
  step: StepRef,
  outcome: Outcome,
  ran: { seconds: number; device?: string; fallback?: string },
): Promise<boolean> {
  return endStep(step, async (tx, part) => ({
    ...(await saveOutcome(tx, part.id, outcome)),
    done: part.done + step.size,
    secondsPerUnit: nextPace(part.secondsPerUnit, ran.seconds / Math.max(1, step.size)),
    devices: [...new Set([...part.devices, ...(ran.device ? [ran.device] : [])])],
    fallback: ran.fallback,
  }))
}

/**
 * Keeps what a step had finished when it was stopped. That counts as progress only if the step will not be performed
 * again: its batch was cancelled, or its part is about to be given up.
 */
export async function saveFinished(
  step: StepRef,
  { save, finished, report }: Outcome,
  givenUp: boolean,
): Promise<void> {
  if (!finished) return
  const { id, batchId, batch } = step.part
  await transaction(async (tx) => {
    await lockTexts(tx, batch.projectId)
    await lockBatch(tx, batchId)
    const part = await tx.batchPart.findUnique({ where: { id }, include: { batch: { select: { status: true } } } })
    if (!part) return
    await save?.(tx)
    const counts =
      part.batch.status === 'cancelled' || (givenUp && (await tx.batchStep.count({ where: { id: step.id } })))
    if (counts) await tx.batchPart.update({ where: { id }, data: { done: { increment: finished }, report } })
  })
}

/** Gives up the step's whole part. The batch's other parts go on. */
export async function failPart(step: StepRef, message: string): Promise<void> {
  await endStep(step, async (tx, { id: partId }) => {
    await tx.batchStep.deleteMany({ where: { partId } })
    return { error: repairText(message) }
  })
}
