import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { afterAll, describe, expect, it } from 'vitest'
import { scratchModel, tinyModel } from '../metrics/neural/fixtures/scoring'
import { openModels } from './open-models'
import { loadEmbedder } from './roles/embedder'
import { Runtime } from './runtime'

const models = openModels({ device: 'cpu', threads: 1 })
afterAll(() => models.close())

const embed = async (id: string) => (await models.embedder(id)).embed(['The bridge'])

function editConfig(folder: string, changes: object): string {
  const file = path.join(folder, 'config.json')
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), ...changes }))
  return folder
}

describe('a checkpoint that cannot be used is named with its fault', () => {
  const edit = (changes: object) => (folder: string) => editConfig(folder, changes)
  const write = (name: string, text: string) => (folder: string) => writeFileSync(path.join(folder, name), text)
  const remove = (name: string) => (folder: string) => rmSync(path.join(folder, name))
  const asPickle = (text: string) => (folder: string) => {
    remove('model.safetensors')(folder)
    write('pytorch_model.bin', text)(folder)
  }

  it.each([
    [
      /architecture "deberta-v2", but embedding sentences needs one of these: bert,/,
      edit({ model_type: 'deberta-v2' }),
    ],
    [/lacks the tensor encoder.layer.2.attention.self.query.weight/, edit({ num_hidden_layers: 3 })],
    [/config.json .* not usable at position_embedding_type/, edit({ position_embedding_type: 'relative_key' })],
    [/activation function "mish"/, edit({ hidden_act: 'mish' })],
    [/do not fit its config.json/, edit({ num_attention_heads: 3 })],
    [/has no config.json/, remove('config.json')],
    [/config.json .* cannot be read/, write('config.json', '{')],
    [/neither tokenizer.json nor a vocabulary/, remove('vocab.txt')],
    [/neither model.safetensors nor pytorch_model.bin/, remove('model.safetensors')],
    [/only a Git LFS pointer/, write('model.safetensors', 'version https://git-lfs.github.com/spec/v1\n')],
    [/cut short/, (folder: string) => truncateSync(path.join(folder, 'model.safetensors'), 9000)],
    [/asks to run datetime.date, and only plain tensors are read/, asPickle('cdatetime\ndate\n)R.')],
  ])('%s', async (message, spoil) => {
    const folder = scratchModel('bert')
    spoil(folder)
    await expect(embed(folder)).rejects.toMatchObject({ code: 'invalid', message: expect.stringMatching(message) })
  })

  it('does not classify with a head that was never trained', async () => {
    const folder = editConfig(scratchModel('bert'), { architectures: ['BertForMaskedLM'] })
    await expect(models.pairClassifier(folder)).rejects.toThrow(/is a BertForMaskedLM/)
  })
})

it('loads weights through a link that leaves the folder, as in the hub’s own cache', async () => {
  const [folder, blobs] = [scratchModel('bert'), path.join(scratchModel(), 'blobs')]
  mkdirSync(blobs)
  renameSync(path.join(folder, 'model.safetensors'), path.join(blobs, 'abc123'))
  symlinkSync(path.join(blobs, 'abc123'), path.join(folder, 'model.safetensors'))
  expect(await embed(folder)).toEqual(await embed(tinyModel('bert')))
})

it('unloads the least recently used model to stay within its memory, and loads it again when asked', async () => {
  const runtime = new Runtime({ device: 'cpu', threads: 1, memoryBytes: 30_000 })
  const load = async (name: string) => loadEmbedder(runtime, await runtime.checkpoint(tinyModel(name)))
  const bert = await load('bert')
  const bertBytes = runtime.loadedBytes
  await load('roberta')
  expect(bertBytes + runtime.loadedBytes).toBeGreaterThan(30_000)
  expect(runtime.loadedBytes).toBeLessThanOrEqual(30_000)
  expect(await bert.embed(['The bridge'])).toEqual(await embed(tinyModel('bert')))
  expect(runtime.loadedBytes).toBe(bertBytes)
  await runtime.close()
})

it('unloads the other models when the device is full, and says so if that is not enough', async () => {
  const runtime = new Runtime({ device: 'cpu', threads: 1 })
  const [bert, roberta] = await Promise.all(['bert', 'roberta'].map((name) => runtime.checkpoint(tinyModel(name))))
  const loadWithin = (bytes: number) =>
    runtime.session(roberta, (g) => {
      if (runtime.loadedBytes > bytes) throw new Error('CUDA failure 2: out of memory')
      g.output('y', g.input('x', 'float32', [1]))
    })
  await loadEmbedder(runtime, bert)
  await loadWithin(0)
  expect(runtime.loadedBytes).toBe(0)
  await expect(loadWithin(-1)).rejects.toThrow(/roberta does not fit on cpu/)
  await runtime.close()
})

it('stops before the next batch once its signal is aborted', async () => {
  const stop = new AbortController()
  const stoppable = openModels({ device: 'cpu', threads: 1, signal: stop.signal })
  const embedder = await stoppable.embedder(tinyModel('bert'))
  stop.abort(new Error('cancelled'))
  await expect(embedder.embed(['The bridge'])).rejects.toThrow('cancelled')
  await stoppable.close()
})

it('tags every word of a text that takes several windows', async () => {
  const folder = editConfig(scratchModel('bert'), { architectures: null, id2label: { 0: 'B-PER', 1: 'B-LOC' } })
  const text = 'Größe 👍 bridge, '.repeat(60)
  const [entities] = await (await models.entityTagger(folder)).entities([text])
  expect(entities.map(({ start, end }) => text.slice(start, end)).join('')).toBe(text.replaceAll(' ', ''))
})
