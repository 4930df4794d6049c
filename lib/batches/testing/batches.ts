import { afterEach, onTestFinished, vi } from 'vitest'
import { copy } from '@/inference/generators/copy'
import type { Generated } from '@/inference/generators/generator'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { listPairs } from '../../corpora/list-pairs'
import { newWorkspace } from '../../corpora/testing/workspace'
import { db } from '../../db/client'
import { getBatch, type BatchView } from '../get-batch'
import { startGeneration } from '../start-generation'
import { startWorker, type WorkerOptions } from '../start-worker'
import { uploadFile } from '../upload-file'

/** A database for the file, in which no test's batch is left for the next test's worker. */
export function useBatches(): void {
  useTestDatabase()
  afterEach(async () => {
    vi.restoreAllMocks()
    vi.unstubAllEnvs()
    await db().batch.deleteMany()
  })
}

/** Starts a worker that stops with the test. */
export async function worker(options: WorkerOptions = {}) {
  const started = await startWorker({ pollMs: 20, leaseMs: 2000, ...options })
  let stopped: Promise<void> | undefined
  const stop = () => (stopped ??= started.stop())
  onTestFinished(stop)
  return { stop }
}

/** A project with one uploaded file. */
export async function workspace(content: string, file: string) {
  const { actor, projectId } = await newWorkspace()
  const { id: datasetId, batchId } = await uploadFile(actor, { projectId, file }, [Buffer.from(content)])
  const where = { projectId, datasetId }
  const until = (id: string, check: (batch: BatchView) => unknown) =>
    vi.waitUntil(
      () => getBatch(actor, { projectId, batchId: id }).then((batch) => (check(batch) ? batch : undefined)),
      {
        timeout: 60_000,
        interval: 30,
      },
    )
  return {
    actor,
    where,
    batchId: batchId ?? '',
    until,
    ended: (id: string) => until(id, ({ status }) => status !== 'running'),
    generate: (input = {}) => startGeneration(actor, { ...where, systems: [{ generator: 'copy' }], ...input }),
    pairs: async (input = {}) => (await listPairs(actor, { ...where, limit: 1000, ...input })).items,
  }
}

export const texts = (count: number) =>
  workspace(Array.from({ length: count }, (_, at) => `Text number ${at + 1}.`).join('\n'), 'texts.txt')
export const shout = (sources: string[]): Generated[] => sources.map((source) => ({ output: `${source} Yes!` }))
export const generating = () => vi.spyOn(copy, 'generate').mockImplementation(async (sources) => shout(sources))
