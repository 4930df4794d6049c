import { ParaPanelError } from '@/core/error'
import { db, Prisma } from '../../db/client'
import { log } from '../../log'
import { findTask } from '../tasks'
import { failPart, saveFinished, savePlannedSteps, saveStep } from './end-step'
import type { LentModels, Loan } from './lent-models'

/** High enough that restarts and outages do not reach it, so only a step that itself kills its worker does. */
const MAX_ATTEMPTS = 10
const RETRY_MS = 1000
/** A service may charge for every request that goes out before the worker learns of a cancellation. */
const CANCEL_CHECK_MS = 200

const inMs = (ms: number) => new Date(Date.now() + ms)

/**
 * Performs a step and saves the result. The worker holds the step under a lease, which it renews while it works, so that
 * another can take over if it dies. A step that was cancelled, or that another worker holds, is left alone.
 */
export async function performStep(
  id: number,
  models: LentModels,
  leaseMs: number,
  stopping: AbortSignal,
): Promise<void> {
  const lease = { state: 'working', leasedUntil: inMs(leaseMs), attempts: { increment: 1 } } as const
  const { count } = await db().batchStep.updateMany({ where: { id, state: 'queued' }, data: lease })
  const include = { part: { include: { batch: { include: { dataset: true } } } } }
  const step = count > 0 ? await db().batchStep.findUnique({ where: { id }, include }) : null
  if (!step) return
  if (step.attempts > MAX_ATTEMPTS) {
    return failPart(step, `Workers stopped ${MAX_ATTEMPTS} times at the same step. They may be running out of memory.`)
  }

  const { part } = step
  const loan = await models.lend()
  const stopHeartbeat = startHeartbeat(step, loan, leaseMs)
  try {
    stopping.throwIfAborted()
    const task = findTask(part.task)
    const { batchId, signature, batch } = part
    const context = { batchId, signature, dataset: batch.dataset, models: loan.models, signal: loan.signal }
    const began = performance.now()
    if (step.work === null) {
      const planned = await task.plan(part.input, context)
      loan.signal.throwIfAborted()
      await savePlannedSteps(step, planned, task.unit)
    } else {
      const notices = new Set<string>()
      const outcome = await task.perform(part.input, step.work, { ...context, onNotice: (text) => notices.add(text) })
      if (notices.size > 0) outcome.report ??= { notices: [...notices] }
      const stop: unknown = loan.signal.reason ?? outcome.interruption
      const ran = { seconds: (performance.now() - began) / 1000, device: loan.device(), fallback: loan.fallback() }
      if (stop || !(await saveStep(step, outcome, ran))) await saveFinished(step, outcome, !loan.signal.aborted)
      if (stop) throw stop
    }
  } catch (error) {
    await stopHeartbeat()
    if (loan.signal.aborted || stopping.aborted) {
      await db().batchStep.updateMany({ where: { id }, data: { state: 'waiting', attempts: { decrement: 1 } } })
    } else if (error instanceof ParaPanelError) {
      await failPart(step, error.message)
    } else {
      log.error({ err: error, batchId: part.batchId, task: part.task }, 'A step of a batch failed')
      if (step.attempts < MAX_ATTEMPTS)
        await db().batchStep.updateMany({ where: { id }, data: { leasedUntil: inMs(RETRY_MS) } })
      else await failPart(step, `Unexpected error: ${(error as Error).message.slice(0, 500)}`)
    }
  } finally {
    await stopHeartbeat()
  }
}

/** Renews the lease, stores a download's progress for the batch's page, and stops the work if the step is cancelled. */
function startHeartbeat(step: { id: number; partId: number }, loan: Loan, leaseMs: number): () => Promise<void> {
  const renewalMs = Math.min(1000, leaseMs / 4)
  let stopped = false
  let reported = false
  let beating: Promise<void> | undefined
  let renewAt = Date.now() + renewalMs
  async function beat() {
    if (Date.now() < renewAt && (await db().batchStep.count({ where: { id: step.id } })) > 0) return
    renewAt = Date.now() + renewalMs
    const { count } = await db().batchStep.updateMany({
      where: { id: step.id },
      data: { state: 'working', leasedUntil: inMs(leaseMs) },
    })
    if (count === 0 && !stopped) loan.abort()
    const download = loan.download()
    if (download || reported) {
      await db().batchPart.updateMany({
        where: { id: step.partId },
        data: { download: download ? { ...download } : Prisma.DbNull },
      })
    }
    reported = Boolean(download)
  }
  const timer = setInterval(
    () => {
      beating ??= beat()
        .catch((err) => log.debug({ err }, 'A heartbeat was lost'))
        .finally(() => (beating = undefined))
    },
    Math.min(CANCEL_CHECK_MS, renewalMs),
  )
  return async () => {
    stopped = true
    clearInterval(timer)
    await beating
  }
}
