import { lockTexts } from '../../corpora/store-texts'
import { Prisma, transaction, type Tx } from '../../db/client'
import type { RunPart } from '../../db/generated/client'
import { beginStage, lockRun } from '../create-batch'
import { storable } from '../split-work'
import type { Outcome, Plan } from '../task'
import { nextPace } from '../time-left'

export interface StepRef {
  id: number
  size: number
  part: { id: number; runId: string; stage: number; run: { projectId: string } }
}

/** Ends a step with `change`, unless it has been cancelled or another worker was first. Then moves the run on. */
function endStep(step: StepRef, change: (tx: Tx, part: RunPart) => Promise<Prisma.RunPartUpdateInput>): Promise<void> {
  const { id, runId, stage, run } = step.part
  return transaction(async (tx) => {
    // In the order in which deleting a data set takes them.
    await lockTexts(tx, run.projectId)
    await lockRun(tx, runId)
    const { count } = await tx.runStep.deleteMany({ where: { id: step.id } })
    if (count === 0) return
    const data = await change(tx, await tx.runPart.findUniqueOrThrow({ where: { id } }))
    await tx.runPart.update({ where: { id }, data: { ...data, download: Prisma.DbNull } })

    if (await tx.runStep.findFirst({ where: { part: { runId } }, select: { id: true } })) return
    const parts = await tx.runPart.findMany({ where: { runId }, select: { stage: true, error: true } })
    const goesOn = parts.some((part) => part.stage === stage && !part.error)
    if (goesOn && (await beginStage(tx, runId, stage + 1))) return
    const status = parts.some(({ error }) => error) ? 'failed' : 'done'
    await tx.run.update({ where: { id: runId }, data: { status, finishedAt: new Date() } })
  })
}

async function saveOutcome(tx: Tx, partId: number, { save, failures = [], report }: Outcome) {
  await save?.(tx)
  if (failures.length > 0) {
    await tx.runFailure.createMany({ data: failures.map(({ item, note }) => ({ partId, item, note: storable(note) })) })
  }
  return { report }
}

export function savePlan(
  step: StepRef,
  { steps, reused = 0, signature, ...outcome }: Plan<unknown>,
  unit: string,
): Promise<void> {
  return endStep(step, async (tx, { id: partId }) => {
    const data = steps.map(({ work, size }, at) => ({ partId, work: work as object, size, rank: at === 0 ? 1 : 2 }))
    await tx.runStep.createMany({ data })
    const total = steps.reduce((sum, { size }) => sum + size, reused)
    return { ...(await saveOutcome(tx, partId, outcome)), total, unit, done: reused, reused, signature }
  })
}

export function saveStep(step: StepRef, outcome: Outcome, ran: { seconds: number; device?: string }): Promise<void> {
  return endStep(step, async (tx, part) => ({
    ...(await saveOutcome(tx, part.id, outcome)),
    done: part.done + step.size,
    secondsPerUnit: nextPace(part.secondsPerUnit, ran.seconds / Math.max(1, step.size)),
    devices: [...new Set([...part.devices, ...(ran.device ? [ran.device] : [])])],
  }))
}

/** Gives up the step's whole part. The run's other parts go on. */
export function failPart(step: StepRef, message: string): Promise<void> {
  return endStep(step, async (tx, { id: partId }) => {
    await tx.runStep.deleteMany({ where: { partId } })
    return { error: storable(message) }
  })
}
