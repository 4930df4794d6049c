import { expect, test, vi } from 'vitest'
import type { DownloadProgress } from '@/inference/models/models'
import { openModels } from '@/inference/onnx/open-models'
import { db } from '../db/client'
import { listWorkers } from '../models/workers'
import { cancelBatch, retryBatch } from './change-batch'
import { generating, shout, texts, useBatches, worker } from './testing/batches'

useBatches()

/** Lets a generator's nth call hang until it is released. */
function holdCall(number: number) {
  let [calls, release] = [0, () => {}]
  const held = new Promise<void>((resolve) => (release = resolve))
  const spy = generating().mockImplementation(async (sources) => {
    if (++calls === number) await held
    return shout(sources)
  })
  return { spy, release, reached: () => vi.waitUntil(() => calls >= number, 60_000) }
}

test('outputs and a download show as they come; cancelling stops the work, and resuming finishes it', async () => {
  const { actor, where, generate, until, ended, pairs } = await texts(80)
  const { spy, release, reached } = holdCall(2)
  let hooks: { signal: AbortSignal; onProgress(progress: DownloadProgress): void } | undefined
  await worker({ openModels: (given) => openModels((hooks = given)) })
  const { id } = await generate()
  await reached()
  hooks!.onProgress({ model: 'a/b', loaded: 1, total: 4 })
  const batch = await until(id, ({ parts }) => parts[0].download)
  expect(batch.parts[0]).toMatchObject({ state: 'running', done: 32, total: 80, download: { loaded: 1 } })
  expect(batch.secondsLeft).not.toBeNull()

  await cancelBatch(actor, { ...where, batchId: id })
  await vi.waitUntil(() => hooks!.signal.aborted, 60_000)
  release()
  const { status } = await until(id, ({ parts }) => parts[0].done === 64)
  expect([status, (await pairs()).length, spy.mock.calls.length]).toEqual(['cancelled', 64, 2])

  await retryBatch(actor, { ...where, batchId: id })
  expect([(await ended(id)).status, (await pairs()).length]).toEqual(['done', 80])
})

test('another worker takes over the step of one that has gone silent, whose late result changes nothing', async () => {
  const { generate, ended, pairs } = await texts(80)
  const { release, reached } = holdCall(2)
  const silent = await worker({ leaseMs: 60_000 })
  const { id } = await generate()
  await reached()
  await worker()
  await vi.waitUntil(async () => {
    await db().batchStep.updateMany({
      where: { state: 'working', attempts: 1, size: 32 },
      data: { leasedUntil: new Date(0) },
    })
    return (await pairs()).length === 80
  }, 60_000)
  const before = await ended(id)
  release()
  await silent.stop()
  expect(before.parts[0]).toMatchObject({ done: 80, total: 80 })
  expect([await ended(id), (await pairs()).length]).toEqual([before, 80])
})

test('a stopped worker hands its step back, and steps that the queue has lost are queued again', async () => {
  const { generate, ended, pairs } = await texts(100)
  const { release, reached } = holdCall(1)
  const first = await worker({ leaseMs: 60_000 })
  const { id } = await generate()
  await reached()
  const stopping = first.stop()
  release()
  await stopping
  expect(await db().batchStep.count({ where: { state: 'working' } })).toBe(0)

  await db().$executeRaw`DELETE FROM pgboss.job`
  await db().batchStep.updateMany({ where: { state: 'queued' }, data: { leasedUntil: new Date(0) } })
  await worker()
  expect([(await ended(id)).status, (await pairs()).length]).toEqual(['done', 100])
})

test('three workers do each step once', async () => {
  const { generate, ended, pairs } = await texts(300)
  const spy = generating()
  for (let count = 0; count < 3; count++) await worker({ leaseMs: 30_000 })
  expect((await ended((await generate()).id)).status).toBe('done')
  expect(spy.mock.calls.flatMap(([sources]) => sources)).toHaveLength(300)
  expect((await pairs()).filter(({ scores }) => 'self-ter' in scores)).toHaveLength(300)
})

test('a batch says when no worker takes it, and gives up a step that keeps killing workers', async () => {
  const { generate, until, ended } = await texts(1)
  const { id } = await generate()
  await db().batch.update({ where: { id }, data: { queuedAt: new Date(Date.now() - 60_000) } })
  expect((await until(id, () => true)).unattended).toBe(true)
  await db().batchStep.updateMany({ data: { attempts: 10 } })
  await worker()
  expect((await ended(id)).parts[0].error).toContain('out of memory')
})

test('every batch that uses models says why they are not on the GPU, and no other does', async () => {
  const { generate, ended } = await texts(2)
  const notice = 'Models run on the CPU. CUDA was passed over: No driver.'
  await worker({ openModels: ({ onFallback }) => (onFallback(notice), openModels()) })
  const fallbackOf = async (name: string) =>
    (await ended((await generate({ systems: [{ generator: 'copy', name }] })).id)).parts[0].fallback
  expect(await fallbackOf('without')).toBeNull()
  generating().mockImplementation(async (sources, { models }) => (models.device(), shout(sources)))
  expect([await fallbackOf('first'), await fallbackOf('second')]).toEqual([notice, notice])
})

test('a worker is listed with its devices while it runs, and only an administrator learns its host', async () => {
  const { actor } = await texts(1)
  const diagnosis = {
    auto: null,
    devices: [{ device: 'cuda' as const, usable: false, reason: 'No driver.', checks: [] }],
  }
  const diagnose = vi.fn(async () => diagnosis)
  await db().worker.create({ data: { host: 'killed', device: 'auto', seenAt: new Date(Date.now() - 600_000) } })
  const { stop } = await worker({ device: 'cuda', diagnose })
  const listed = (isAdmin: boolean) => listWorkers({ ...actor, isAdmin })
  await vi.waitFor(
    async () => expect(await listed(false)).toMatchObject([{ host: null, device: 'cuda', diagnosis }]),
    60_000,
  )
  expect(await listed(true)).toMatchObject([{ host: expect.any(String) }])
  expect(diagnose).toHaveBeenCalledExactlyOnceWith('cuda', expect.anything())
  await stop()
  expect(await db().worker.count()).toBe(0)
})
