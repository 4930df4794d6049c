import { mkdtemp, rm } from 'node:fs/promises'
import os from 'node:os'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { CHAT_MODELS } from '@/inference/models/chat-model'
import { db } from '../db/client'
import { forecastGeneration } from './forecast-generation'
import { texts, useBatches, worker } from './testing/batches'

useBatches()

test('names the downloads and scales the time with the texts, before anything has run', async () => {
  const store = await mkdtemp(path.join(os.tmpdir(), 'parapanel-store-'))
  onTestFinished(() => rm(store, { recursive: true }))
  vi.stubEnv('PARAPANEL_MODELS', store)
  const { actor, where } = await texts(8)
  const systems = [{ generator: 'paraphrase' }, { generator: 'paraphrase', options: { model: 'someone/other' } }]
  const [all, half] = await Promise.all(
    [100, 4].map((limit) => forecastGeneration(actor, { ...where, systems, limit })),
  )

  expect(all.downloads.filter(({ bytes }) => bytes === null)).toEqual([{ model: 'someone/other', bytes: null }])
  expect(all.downloads.filter(({ model }) => model === CHAT_MODELS.english)).toMatchObject([{ bytes: 3425e6 }])
  expect(half.systems[0].seconds).toBeGreaterThan(0)
  expect(all.systems.map(({ seconds }) => seconds)).toEqual([2 * half.systems[0].seconds!, null])
  expect(await db().batch.count({ where: { kind: 'generate' } })).toBe(0)
})

test('names the base of a built-in model as its download', async () => {
  vi.stubEnv('PARAPANEL_MODELS', path.join(os.tmpdir(), 'parapanel-no-store'))
  const { actor, where } = await texts(1)
  const { downloads } = await forecastGeneration(actor, { ...where, systems: [{ generator: 'corpg' }] })
  expect(downloads.map(({ model }) => model)).toEqual(['google/flan-t5-base', 'albert/albert-base-v2'])
})

test('takes the speed of an earlier batch', async () => {
  const { actor, where, generate, ended } = await texts(30)
  await worker()
  await ended((await generate()).id)
  await db().batchPart.updateMany({ where: { task: 'generate' }, data: { secondsPerUnit: 2 } })
  expect((await forecastGeneration(actor, { ...where, systems: [{ generator: 'copy' }], limit: 10 })).systems).toEqual([
    { generator: 'copy', seconds: expect.closeTo(20, 6), measuredHere: true },
  ])
})

test('a system that was stored before its generator gained an option is gone on with', async () => {
  const { where, generate } = await texts(2)
  const settings = { generator: 'reorder', options: { movement: 0.4, penalty: 3 }, seed: 1 }
  await db().system.create({ data: { datasetId: where.datasetId, name: 'reorder', settings } })
  const systems = [{ penalty: 3 }, { penalty: 3, quotes: false }].map((options) => ({ generator: 'reorder', options }))
  const { id } = await generate({ systems })
  const parts = await db().batchPart.findMany({ where: { batchId: id, task: 'generate' }, orderBy: { id: 'asc' } })
  expect(parts).toMatchObject([{ label: 'reorder-2' }, { label: 'reorder' }])
})
