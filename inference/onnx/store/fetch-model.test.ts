import { execFile } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { promisify } from 'node:util'
import { expect, it, vi } from 'vitest'
import type { DownloadProgress } from '../../models/models'
import { formatSignature } from '../../signature'
import { fetchModel } from './fetch-model'
import { MODEL, useMockHub, WEIGHTS, type MockHub } from './fixtures/mock-hub'
import { locateModel } from './locate-model'
import { hubName, modelsFolder, storedFolder } from './names'
import { findStoredModel, listStoredModels, removeStoredModel } from './stored-models'

const storedWeights = () => readFileSync(path.join(storedFolder(MODEL), 'model.safetensors'))
const weightRequests = (hub: MockHub) => hub.requests.filter(({ url }) => url?.endsWith('.safetensors'))

/** Starts a download that gets 100,000 bytes of the weights and then waits. */
async function stalledDownload(hub: MockHub) {
  hub.sendWeights = (response, rest) => response.write(rest.subarray(0, 100_000))
  const stop = new AbortController()
  const ended = fetchModel(MODEL, { signal: stop.signal }).catch(() => undefined)
  await vi.waitUntil(async () => ((await findStoredModel(MODEL))?.bytesOnDisk ?? 0) >= 100_000, 20_000)
  hub.sendWeights = undefined
  return () => (stop.abort(), ended)
}

it('downloads one copy of the weights, says the size first, and then needs no hub', async () => {
  const hub = await useMockHub()
  Object.assign(hub.files, { 'pytorch_model.bin': WEIGHTS, 'tf_model.h5': WEIGHTS, 'onnx/config.json': WEIGHTS })
  const reports: DownloadProgress[] = []
  const model = await fetchModel(MODEL, { onProgress: (progress) => reports.push(progress) })
  expect(readdirSync(model.folder).sort()).toEqual(['config.json', 'model.safetensors', 'parapanel.json'])
  expect(model).toMatchObject({ revision: hub.revision, languages: ['de'], bytes: 300_021, state: 'ready' })
  expect([reports[0], reports.at(-1)]).toEqual([0, 300_021].map((loaded) => ({ model: MODEL, loaded, total: 300_021 })))

  await hub.stop()
  expect(await fetchModel(MODEL)).toEqual(model)
})

it('goes on from where a connection broke', async () => {
  const hub = await useMockHub()
  hub.sendWeights = (response, rest) =>
    rest.length > 120_000 ? response.write(rest.subarray(0, 100_000), () => response.socket?.end()) : response.end(rest)
  await fetchModel(MODEL)
  expect(storedWeights().equals(WEIGHTS)).toBe(true)
  expect(weightRequests(hub).at(-1)?.headers.range).toMatch(/^bytes=[12]\d{5}-$/)
})

it('goes on from where an earlier run was stopped, and takes over the lock of one that was killed', async () => {
  const hub = await useMockHub()
  await (
    await stalledDownload(hub)
  )()
  mkdirSync(`${storedFolder(MODEL)}.lock`)
  utimesSync(`${storedFolder(MODEL)}.lock`, 0, 0)
  expect(await listStoredModels()).toMatchObject([{ id: MODEL, state: 'interrupted', bytesOnDisk: 100_021 }])
  await fetchModel(MODEL)
  expect(weightRequests(hub).map(({ headers }) => headers.range)).toEqual([undefined, 'bytes=100000-'])
  expect(storedWeights().equals(WEIGHTS)).toBe(true)
})

it('starts again when a mirror ignores the range', async () => {
  const hub = await useMockHub()
  await (
    await stalledDownload(hub)
  )()
  hub.sendWeights = (response) => response.writeHead(200).end(WEIGHTS)
  await fetchModel(MODEL)
  expect(storedWeights().equals(WEIGHTS)).toBe(true)
})

it('never joins the bytes of two revisions', async () => {
  const hub = await useMockHub()
  await (
    await stalledDownload(hub)
  )()
  hub.revision = 'b'.repeat(40)
  hub.files['model.safetensors'] = Buffer.from(WEIGHTS).reverse()
  expect((await fetchModel(MODEL)).revision).toBe(hub.revision)
  expect(storedWeights().equals(hub.files['model.safetensors'])).toBe(true)
})

it('keeps no file whose checksum differs', async () => {
  const hub = await useMockHub()
  hub.sendWeights = (response, rest) => response.end(Buffer.from(rest).fill(0, 5, 6))
  await expect(fetchModel(MODEL)).rejects.toThrow(/model.safetensors of lab\/tiny arrived damaged/)
  expect(await findStoredModel(MODEL)).toMatchObject({ state: 'interrupted', bytesOnDisk: 21 })
})

it('downloads once when two processes ask at once', async () => {
  const hub = await useMockHub()
  const ask = `import(process.argv[1]).then(({ fetchModel }) => fetchModel('${MODEL}', { onProgress: () => fetch(process.env.HF_ENDPOINT + '/waiting') }))`
  // The weights are held back until the other process has found the download under way.
  hub.sendWeights = async (response, rest) => {
    await vi.waitUntil(() => hub.requests.some(({ url }) => url === '/waiting'), 60_000)
    response.end(rest)
  }
  const first = fetchModel(MODEL)
  const module = new URL('fetch-model.ts', import.meta.url).href
  await Promise.all([first, promisify(execFile)(process.execPath, ['--import', 'tsx', '-e', ask, module])])
  expect(weightRequests(hub)).toHaveLength(1)
  expect(storedWeights().equals(WEIGHTS)).toBe(true)
})

it('removes a model, but not while it is being downloaded', async () => {
  const hub = await useMockHub()
  const stop = await stalledDownload(hub)
  await expect(removeStoredModel(MODEL)).rejects.toMatchObject({ code: 'conflict' })
  await stop()
  await removeStoredModel(MODEL)
  expect(readdirSync(modelsFolder())).toEqual([])
  await expect(removeStoredModel(MODEL)).rejects.toMatchObject({ code: 'not-found' })
})

it('fetches the revision that a signature cites, beside the newest, and cites it alike', async () => {
  const hub = await useMockHub()
  const cite = async (name: string) => formatSignature('m', 1, { model: await locateModel(name) })
  const signature = await cite(MODEL)
  const cited = signature.split('model:')[1]
  expect([await cite(cited), weightRequests(hub).length]).toEqual([signature, 1])

  await removeStoredModel(MODEL)
  hub.history[hub.revision] = hub.files
  hub.revision = 'b'.repeat(40)
  hub.files = { ...hub.files, 'model.safetensors': Buffer.from(WEIGHTS).reverse() }
  await fetchModel(MODEL)
  // Metrics load a model by the id that they were told, so that id must lead to the same files.
  const { id, folder } = await locateModel((await locateModel(cited)).id)
  expect(readFileSync(path.join(folder, 'model.safetensors')).equals(WEIGHTS)).toBe(true)
  expect([await cite(id), await cite(MODEL)]).toEqual([signature, 'm|v:1|model:lab/tiny@bbbbbbbbbbbb'])
  await expect(fetchModel(`${MODEL}@ccccccc`)).rejects.toMatchObject({ code: 'not-found' })
  await removeStoredModel(cited)
  expect(await listStoredModels()).toMatchObject([{ id: MODEL }])
})

it('pauses as the RateLimit header says, for the list of files and for a file', async () => {
  const hub = await useMockHub()
  const limits = new Map([
    [`/api/models/${MODEL}/revision/main`, '"api";r=0;t=0'],
    [`/${MODEL}/resolve/${hub.revision}/config.json`, '"resolvers";r=0;t=1'],
  ])
  hub.rateLimit = (route) =>
    hub.requests.filter(({ url }) => url === route).length === 1 ? limits.get(route) : undefined
  const pauses: number[] = []
  expect((await fetchModel(MODEL, { onPause: (seconds) => pauses.push(seconds) })).state).toBe('ready')
  expect(pauses).toEqual([1, 2])
})

it('can be cancelled during a pause, and does not wait for hours', async () => {
  const hub = await useMockHub()
  const stop = new AbortController()
  hub.rateLimit = () => '"api";r=0;t=290'
  const onPause = () => stop.abort(new Error('Cancelled'))
  await expect(fetchModel(MODEL, { signal: stop.signal, onPause })).rejects.toThrow('Cancelled')
  hub.rateLimit = () => '"api";r=0;t=7200'
  await expect(fetchModel(MODEL)).rejects.toThrow(/Try again in 7200 seconds/)
  expect(hub.requests).toHaveLength(2)
})

it('sends HF_TOKEN', async () => {
  const hub = await useMockHub()
  vi.stubEnv('HF_TOKEN', 'made-up')
  await fetchModel(MODEL)
  expect(new Set(hub.requests.map(({ headers }) => headers.authorization))).toEqual(new Set(['Bearer made-up']))
})

it.each([
  [404, 'not-found', /answered 404. Check the name/],
  [403, 'unavailable', /answered 403.*HF_TOKEN/],
  [503, 'unavailable', /answered 503. Try again later/],
])('explains the status %i, and stores nothing', async (status, code, message) => {
  const hub = await useMockHub()
  hub.status = status
  await expect(fetchModel(MODEL)).rejects.toMatchObject({ code, message: expect.stringMatching(message) })
  expect(readdirSync(modelsFolder())).toEqual([])
})

it('says what to do when the hub is unreachable', async () => {
  await (await useMockHub()).stop()
  await expect(fetchModel(MODEL)).rejects.toThrow(/unreachable \(ECONNREFUSED\).*HF_ENDPOINT/)
})

it('asks nothing when HF_HUB_OFFLINE is set', async () => {
  const hub = await useMockHub()
  vi.stubEnv('HF_HUB_OFFLINE', '1')
  await expect(fetchModel(MODEL)).rejects.toThrow(/HF_HUB_OFFLINE/)
  expect(hub.requests).toEqual([])
})

it('names the setting when the store cannot be written', async () => {
  await useMockHub()
  writeFileSync(path.join(modelsFolder(), 'file'), '')
  vi.stubEnv('PARAPANEL_MODELS', path.join(modelsFolder(), 'file'))
  await expect(fetchModel(MODEL)).rejects.toThrow(/Cannot store the model.*PARAPANEL_MODELS/)
})

it('refuses a repository without weights that it can read', async () => {
  const hub = await useMockHub()
  delete hub.files['model.safetensors']
  await expect(fetchModel(MODEL)).rejects.toThrow(/not a transformers checkpoint/)
})

it.each(['', '../up', 'a/b/c', './missing-folder', 'a--b', 'a/b?x=1'])('takes %j for no hub name', (name) => {
  expect(() => hubName(name)).toThrow(/neither a folder nor a hub name/)
})
