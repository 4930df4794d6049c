import { expect, it, vi } from 'vitest'
import { MODEL, useMockHub } from '@/inference/onnx/store/fixtures/mock-hub'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { downloadModel } from './download-model'
import { getModelSize } from './get-model-size'
import { listModels } from './list-models'
import { removeModel } from './remove-model'

useTestDatabase()

const admin = { id: '1', email: 'admin@example.org', name: 'Admin', isAdmin: true }
const member = { ...admin, isAdmin: false }
const input = { name: MODEL }

const listed = async () => (await listModels(admin)).models.find(({ id }) => id === MODEL)
const until = (expected: object) => vi.waitFor(async () => expect(await listed()).toMatchObject(expected), 30_000)

it('tells the size, downloads, and removes', async () => {
  await useMockHub()
  expect(await getModelSize(admin, input)).toMatchObject({ id: MODEL, bytes: 300_021 })
  expect(await listed()).toBeUndefined()
  await downloadModel(admin, input)
  await until({ state: 'ready', bytesOnDisk: 300_021 })
  expect(await removeModel(admin, input)).toEqual({ id: MODEL, freedBytes: 300_021 })
  expect(await listed()).toBeUndefined()
})

it('shows how far a download is, and cancels it on removal', async () => {
  const hub = await useMockHub()
  hub.sendWeights = (response, rest) => response.write(rest.subarray(0, 1000))
  await Promise.all([downloadModel(admin, input), downloadModel(admin, input)])
  await until({ state: 'downloading', bytesOnDisk: 1021 })
  await removeModel(admin, input)
  expect(await listed()).toBeUndefined()
})

it('keeps the reason why a download failed, until another succeeds', async () => {
  const hub = await useMockHub()
  hub.status = 404
  await expect(downloadModel(admin, input)).rejects.toThrow(/answered 404/)
  hub.status = undefined
  hub.sendWeights = (response) => response.writeHead(403).end()
  await downloadModel(admin, input)
  await until({ state: 'interrupted', error: expect.stringMatching(/answered 403/) })
  hub.sendWeights = undefined
  await downloadModel(admin, input)
  await until({ state: 'ready', error: null })
})

it('lets everyone look, and only an administrator change or ask the hub', async () => {
  const hub = await useMockHub()
  expect(await listModels(member)).toMatchObject({ folder: null, models: expect.arrayContaining([expect.anything()]) })
  for (const useCase of [getModelSize, downloadModel, removeModel]) {
    await expect(useCase(member, input)).rejects.toMatchObject({ code: 'forbidden' })
  }
  expect(hub.requests).toEqual([])
})
