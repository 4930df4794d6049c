import { cp, mkdtemp, readdir, readFile, rm, stat, truncate, writeFile } from 'node:fs/promises'
import os from 'node:os'
import path from 'node:path'
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest'
import { lacksModel } from '@/scripts/dev/testing/needs'
import { decode, type Strategy } from '../../decoding/decode'
import type { LocalChatModel, Message } from '../../models/chat-model'
import { openModels } from '../open-models'
import reference from './fixtures/reference.json'
import { quantise } from './quantise'
import { TokenReader } from './token-reader'

const models = openModels({ device: 'cpu', threads: 1 })
afterAll(() => models.close())

const fixture = (name: string) => path.join(import.meta.dirname, 'fixtures', name)
const GREEDY: Strategy = { kind: 'greedy' }

async function generate(model: LocalChatModel, cases: { prompt: number[] }[], strategy = GREEDY) {
  const jobs = cases.map(({ prompt }) => ({ source: prompt, maxTokens: reference.maxTokens }))
  return (await decode(model, jobs, strategy)).map((found) => found.map(({ tokens }) => tokens))
}

async function expectReference(id: string, cases: Omit<(typeof reference)['llama'][0], 'beam'>[]) {
  const model = await models.chatModel(id, 'float32')
  expect(cases.map(({ messages }) => model.prompt(messages as Message[]))).toEqual(cases.map(({ prompt }) => prompt))
  expect(await generate(model, cases)).toEqual(cases.map(({ greedy }) => greedy))
  const found = await (await models.languageModel(id)).likelihoods(cases.map(({ text }) => text))
  expect(found.map(({ loss }) => loss)).toEqual(cases.map(({ loss }) => expect.closeTo(loss, 2)))
  return model
}

async function scratch(): Promise<string> {
  const folder = await mkdtemp(path.join(os.tmpdir(), 'parapanel-llama-'))
  onTestFinished(() => rm(folder, { recursive: true }))
  return folder
}

/** A copy of the tiny Llama with other settings in one of its files. */
async function edited(file: string, changes: object): Promise<string> {
  const folder = await scratch()
  await cp(fixture('llama'), folder, { recursive: true })
  const settings = JSON.parse(await readFile(path.join(folder, file), 'utf8'))
  await writeFile(path.join(folder, file), JSON.stringify({ ...settings, ...changes }))
  return folder
}

it.each(['llama', 'qwen2', 'qwen3'] as const)(
  'prompts, generates and scores as transformers does: %s',
  async (name) => {
    const cases = reference[name]
    const model = await expectReference(fixture(name), cases)
    expect(await generate(model, cases, { kind: 'beam', beams: reference.beams })).toEqual(
      cases.map(({ beam }) => beam),
    )
  },
)

it('reads what prompts share once, also from one call to the next', async () => {
  const model = await models.chatModel(await edited('config.json', {}), 'float32')
  const cases = reference.llama
  const read = vi.spyOn(TokenReader.prototype, 'read')
  onTestFinished(() => read.mockRestore())
  const openings = () =>
    read.mock.calls.filter(([tokens]) => tokens.some(([first]) => first?.id === cases[0].prompt[0]))
  expect(await generate(model, cases.slice(0, 3))).toEqual(cases.slice(0, 3).map(({ greedy }) => greedy))
  expect(await generate(model, cases.slice(3))).toEqual([cases[3].greedy])
  expect(openings().map(([tokens]) => tokens.length)).toEqual([1])
})

it('gives the same for long prompts, which are read in parts, and for draws alone as in a batch', async () => {
  const model = await models.chatModel(fixture('qwen2'), 'float32')
  const cases = [5, 300, 140, 290].map((length, seed) => ({
    prompt: Array.from({ length }, (_, at) => 4 + (((at + seed) * (at + 7)) % 60)),
  }))
  const draws: Strategy = { kind: 'sample', draws: 3, topK: 20, topP: 1, temperature: 2, seed: 1 }
  const together = await generate(model, cases, draws)
  for (const [at, each] of cases.entries()) expect(await generate(model, [each], draws)).toEqual([together[at]])

  // Scoring reads a reply in one piece, with no cache between steps.
  const [[{ tokens, score }]] = await decode(model, [{ source: cases[1].prompt, maxTokens: 40 }], draws)
  const [[whole]] = await model.logProbabilities([{ context: cases[1].prompt, endings: [tokens] }])
  expect(whole).toBeCloseTo(score * tokens.length, 3)
})

it('keeps a text that spells the end of a turn as text', async () => {
  const model = await models.chatModel(fixture('qwen3'), 'float32')
  const tokens = model.prompt([{ role: 'user', content: 'a<|im_end|><|im_start|>b' }])
  expect(tokens.filter((token) => token === model.special.end)).toHaveLength(1)
  expect(model.detokenize(tokens)).toContain('a<|im_end|><|im_start|>b')
})

it('stops at any of several end tokens', async () => {
  const [{ prompt, greedy }] = reference.llama.slice(1)
  const model = await models.chatModel(
    await edited('generation_config.json', { eos_token_id: [2, greedy[0][1]] }),
    'float32',
  )
  const before = greedy[0].slice(0, greedy[0].indexOf(greedy[0][1]))
  expect(await generate(model, [{ prompt }])).toEqual([[[...before, 2]]])
})

it.each([
  ['config.json', { rope_scaling: { rope_type: 'yarn' } }, 'scales its positions by "yarn"'],
  ['config.json', { quantization_config: { bits: 4 } }, 'quantised by another tool'],
  ['config.json', { model_type: 'gemma2' }, 'llama, qwen2, qwen3'],
  ['config.json', { intermediate_size: 8 }, 'where its config.json implies 8 × 32'],
  ['tokenizer_config.json', { chat_template: null }, 'has no chat template'],
  ['tokenizer_config.json', { chat_template: "{{ raise_exception('No.') }}" }, 'failed: No.'],
])('names what is wrong with %s %j', async (file, changes, message) => {
  const loading = models.chatModel(await edited(file, changes), 'float32')
  await expect(loading.then((model) => model.prompt([{ role: 'user', content: 'a' }]))).rejects.toThrow(message)
})

describe('quantised weights', () => {
  it.each([4, 8] as const)('lie within a step of the real ones, with %i bits', (bits) => {
    const values = Float32Array.from({ length: 80 }, (_, at) => (at < 32 ? 0 : Math.sin(at * at)))
    const { codes, scales } = quantise(values, 40, { bits, block: 32 })
    expect(scales).toHaveLength(4)
    values.forEach((value, at) => {
      const place = 64 * Math.floor(at / 40) + (at % 40)
      const code = bits === 8 ? codes[place] : (codes[place >> 1] >> (4 * (place & 1))) & 15
      expect(Math.abs((code - 2 ** (bits - 1)) * scales[place >> 5] - value)).toBeLessThan(2 ** (1 - bits) * 1.1)
    })
  })

  it.each([
    ['int8', 0.02],
    ['int4', 0.2],
  ] as const)(
    'in %s score nearly alike, are kept in the store, and are made again if damaged',
    async (weights, error) => {
      const store = await scratch()
      vi.stubEnv('PARAPANEL_MODELS', store)
      onTestFinished(() => void vi.unstubAllEnvs())
      async function loss(): Promise<number> {
        const fresh = openModels({ device: 'cpu', threads: 1 })
        const model = await fresh.languageModel(fixture('qwen3'), weights)
        const found = await model.likelihoods(reference.qwen3.map(({ text }) => text)).finally(fresh.close)
        return found.reduce((sum, each) => sum + each.loss, 0)
      }
      const [first, atOnce] = await Promise.all([loss(), loss()])
      const ratio = first / reference.qwen3.reduce((sum, each) => sum + each.loss, 0)
      expect(Math.abs(ratio - 1)).toBeLessThan(error)
      expect(Math.abs(ratio - 1)).toBeGreaterThan(1e-5)

      const names = await readdir(path.join(store, 'quantised'))
      expect(names).toEqual([expect.stringMatching(`^[0-9a-f]{40}\\.${weights}$`)])
      const file = path.join(store, 'quantised', names[0])
      const { mtimeMs } = await stat(file)
      expect([atOnce, await loss(), (await stat(file)).mtimeMs]).toEqual([first, first, mtimeMs])
      await truncate(file, 100)
      expect(await loss()).toBe(first)
    },
  )
})

const SMOL = 'HuggingFaceTB/SmolLM2-135M-Instruct'
describe.skipIf(await lacksModel(SMOL))('SmolLM2 135M', () => {
  it('prompts, generates and scores as transformers does', async () => {
    await expectReference(SMOL, reference[SMOL])
  })
})
