import { setTimeout as sleep } from 'node:timers/promises'
import type { Diagnosis } from '@/inference/doctor/diagnosis'
import type { Device } from '@/inference/models/models'
import { openModels } from '@/inference/onnx/open-models'
import { log } from '../log'
import { WorkerEntry } from '../models/workers'
import { LentModels, type OpenModels } from './worker/lent-models'
import { performStep } from './worker/perform-step'
import { openQueue } from './worker/queue'

export interface WorkerOptions {
  device?: Device | 'auto'
  /** How long after a worker's last sign of life its step goes to another. */
  leaseMs?: number
  /** How long an idle worker waits before it looks for work again. */
  pollMs?: number
  openModels?: OpenModels
  /** Examines the worker's devices once, for the Models page. */
  diagnose?(only: Device | undefined, signal: AbortSignal): Promise<Diagnosis>
}

export interface Worker {
  /** Hands back the step in progress, so that another worker takes it at once. */
  stop(): Promise<void>
}

/** Performs the steps of all projects' batches, one at a time. Any number of workers may share a database. */
export async function startWorker(options: WorkerOptions = {}): Promise<Worker> {
  const { device = 'auto', leaseMs = 15_000, pollMs = 500 } = options
  const models = new LentModels(options.openModels ?? ((hooks) => openModels({ device, ...hooks })))
  const queue = await openQueue(leaseMs)
  const stopping = new AbortController()
  const pause = (ms: number) => sleep(ms, undefined, { signal: stopping.signal }).catch(() => {})

  async function repeat(work: () => Promise<unknown>) {
    let failing = false
    while (!stopping.signal.aborted) {
      try {
        await work()
        failing = false
      } catch (err) {
        if (!failing) log.warn({ err }, 'The worker cannot go on for now, and will keep trying')
        failing = true
        await pause(2 * pollMs)
      }
    }
  }
  const working = repeat(async () => {
    await queue.dispatch()
    const id = await queue.take()
    await (id === undefined ? pause(pollMs) : performStep(id, models, leaseMs, stopping.signal))
  })
  // Even during a long step, other batches' steps reach the queue, and those batches do not look unattended.
  const dispatching = repeat(async () => {
    await pause(leaseMs / 3)
    if (!stopping.signal.aborted) await queue.dispatch()
  })
  const entry = new WorkerEntry(device)
  const announcing = repeat(async () => {
    await entry.renew()
    await pause(pollMs)
  })
  const diagnosing = options.diagnose?.(device === 'auto' ? undefined : device, stopping.signal).then(
    (diagnosis) => entry.report(diagnosis),
    (err: unknown) => stopping.signal.aborted || log.warn({ err }, 'The worker could not examine its devices'),
  )

  return {
    async stop() {
      stopping.abort()
      models.abort()
      await Promise.all([working, dispatching, announcing, diagnosing])
      // An entry that stays behind, because the database is away, runs out by itself.
      await Promise.all([queue.close(), models.close(), entry.remove().catch(() => {})])
    },
  }
}
