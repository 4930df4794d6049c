import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest'
import { lacks } from '@/scripts/dev/testing/needs'
import { decode, type Strategy } from '../decoding/decode'
import { copy } from '../generators/copy'
import { corpg } from '../generators/corpg/corpg'
import { orderScorer } from '../generators/ordering/order-scorer'
import { VARIANTS, type Variant } from '../models/corpg'
import { Checkpoint } from '../onnx/checkpoint/checkpoint'
import { DOCUMENT_END } from '../onnx/corpg/follow-sentences'
import { openModels } from '../onnx/open-models'
import { locateModel } from '../onnx/store/locate-model'
import { prepareDataset } from './prepare-dataset'
import { PRESETS } from './presets'
import { findPython, PYTHON_FOLDER } from './python-environment'
import { drawSentences, inOrder, TINY_SIZES, writeVocabulary } from './testing/ordered-documents'
import { train, type TrainRequest } from './train'
import { validate } from './validate'

vi.mock('../metrics/neural/order/order-model', async () => (await import('./testing/ordered-documents')).orderModule)
vi.mock('./validate', { spy: true })

describe.skipIf(await lacks('torch'))('a tiny CoRPG', { timeout: 600_000 }, () => {
  const models = openModels({ device: 'cpu', threads: 1 })
  const order = { orderModel: '', orderLabel: '' }
  const unseen = Array.from({ length: 60 }, (_, at) => drawSentences(3 + (at % 2), `unseen ${at}`))
  const warnings: string[] = []
  let scratch: string
  const folderOf = (name: string) => path.join(scratch, name)

  async function trainTiny(name: string, variant: Variant, changes: Partial<TrainRequest> = {}, epochs = 1) {
    const base = new Checkpoint(await locateModel(folderOf('base')))
    const recipe = { batch_tokens: 500, learning_rate: 0.004, warmup: 100, dropout: 0, label_smoothing: 0 }
    return train({
      ...{ data: folderOf('data'), folder: folderOf(name), base, variant, epsilon: 0.5, diversity: [2, 1], seed: 1 },
      ...{
        preset: { base: base.id, sizes: TINY_SIZES, epochs, aids: PRESETS.paper.aids, recipe },
        python: findPython()!,
        device: 'cpu',
      },
      withModels: (work) => work(models),
      ...changes,
    })
  }

  function prepare(name: string, documents: number) {
    const texts = Array.from({ length: documents + 20 }, (_, at) => inOrder(drawSentences(4, `${at}`)).join(' '))
    const sampling = { lang: 'en', sentences: { least: 3, most: 4 }, validation: 20, documents, seed: 1 }
    return prepareDataset({
      ...sampling,
      ...order,
      texts,
      folder: folderOf(name),
      rewriter: { generator: copy, options: {} },
      models,
    })
  }

  const generate = (name: string, texts: string[], options = {}, seed = 1) =>
    corpg.generate(texts, {
      lang: 'en',
      seed,
      models,
      options: corpg.options.parse({ model: folderOf(name), ...options }),
    })

  beforeAll(async () => {
    // Threads only get in each other's way in so small a model.
    vi.stubEnv('OMP_NUM_THREADS', '1')
    scratch = mkdtempSync(path.join(tmpdir(), 'corpg-'))
    writeVocabulary(folderOf('base'))
    await Promise.all([prepare('data', 15_000), prepare('few', 100)])
    await Promise.all(
      VARIANTS.map((variant) =>
        variant === 'corpg' || variant === 'no-graph'
          ? trainTiny(variant, variant, {}, 2)
          : trainTiny(variant, variant, { data: folderOf('few') }),
      ),
    )
    // Its vocabulary has none of our words, but ids enough for the test against PyTorch.
    const base = new Checkpoint(await locateModel(path.join(import.meta.dirname, '../onnx/seq2seq/fixtures/flan-t5')))
    const preset = { ...PRESETS.t5, epochs: 1 }
    await trainTiny('from-t5', 'corpg', {
      data: folderOf('few'),
      base,
      preset,
      onWarning: (text) => warnings.push(text),
    })
  }, 600_000)
  afterAll(async () => {
    await models.close()
    rmSync(scratch, { recursive: true })
  })

  it('learns the order that only the graph reveals, and does not without the graph', async () => {
    const shares = async (name: string) => {
      const made = await generate(
        name,
        unseen.map((sentences) => sentences.join(' ')),
        { select: false },
      )
      const share = (flags: boolean[]) => flags.filter(Boolean).length / flags.length
      const ordered = share(made.map(({ output }, at) => output === inOrder(unseen[at]).join(' ')))
      return { ordered, intact: share(made.map(({ note }) => note === undefined)) }
    }
    const [whole, ablated] = [await shares('corpg'), await shares('no-graph')]
    expect(whole.ordered).toBeGreaterThan(0.9)
    // It has learnt to copy each sentence once, and guessing orders one document in ten.
    expect(ablated.intact).toBeGreaterThan(0.7)
    expect(ablated.ordered).toBeLessThan(0.3)
  })

  it('writes the same for any order of the input, alone as in a batch', async () => {
    const sentences = unseen[1]
    const [alone] = await generate('corpg', [sentences.join(' ')])
    const others = await generate(
      'corpg',
      [unseen[0], sentences.toReversed(), inOrder(sentences)].map((s) => s.join(' ')),
    )
    expect(others.slice(1).map(({ output }) => output)).toEqual([alone.output, alone.output])
    expect(alone).toMatchObject({
      provenance: {
        origins: inOrder(sentences).map((sentence) => [sentences.indexOf(sentence)]),
        graph: { threshold: 0.5 },
      },
    })
  })

  it.each([...VARIANTS, 'from-t5'])('decodes as PyTorch does: %s', async (variant) => {
    const model = await models.corpg(folderOf(variant))
    const end = model.settings.eos_token_id
    const { tokenizeOutput } = await models.corpg(folderOf('corpg'))
    const documents = [1, 3, 4, 8].map((count) => drawSentences(count, 'parity'))
    const graphs = await (await orderScorer({ models, lang: 'en', seed: 1, options: order })).probabilities(documents)
    // The second document has no edges at all.
    graphs[1] = graphs[1].map((row) => row.map(() => 0))
    const jobs = documents.map((sentences, at) => ({
      source: { sentences: sentences.map((text) => [...tokenizeOutput(text), end]), probabilities: graphs[at] },
      maxTokens: 45,
    }))
    const strategies: Strategy[] = [
      { kind: 'greedy' },
      { kind: 'beam', beams: 3 },
      { kind: 'sample', draws: 2, topK: 5, topP: 1, temperature: 2, seed: 1 },
    ]
    const cases = []
    for (const strategy of strategies) {
      for (const [at, found] of (await decode(model, jobs, strategy)).entries()) {
        const plain = (tokens: number[]) => tokens.map((token) => (token === DOCUMENT_END ? end : token))
        cases.push(...found.map(({ tokens, score }) => ({ ...jobs[at].source, tokens: plain(tokens), score })))
      }
    }
    const options = { cwd: PYTHON_FOLDER, input: JSON.stringify(cases), encoding: 'utf8' } as const
    const expected = JSON.parse(execFileSync(findPython()!, ['-B', '-m', 'tests.predict', folderOf(variant)], options))
    expect(cases).toHaveLength(24)
    expect(cases.map(({ score }) => score)).toEqual(expected.map(({ score }) => expect.closeTo(score, 4)))
    expect(cases.slice(0, 4).map(({ tokens }) => tokens)).toEqual(
      expected.slice(0, 4).map(({ likeliest }) => likeliest),
    )
  })

  it('flags what a draw loses or repeats, and fails only the texts that it cannot read', async () => {
    const texts = unseen.map((sentences) => sentences.join(' '))
    const options = { decoding: 'top-k', temperature: 5, select: false }
    const notes = (await generate('corpg', texts, options)).map(({ note }) => note)
    expect(notes).toContainEqual(expect.stringMatching(/seems? lost\. .* seems? repeated/))
    expect(await generate('corpg', texts.slice(0, 3), options, 2)).not.toEqual(
      await generate('corpg', texts.slice(0, 3), options),
    )

    expect(
      await generate('corpg', ['Ada ant. '.repeat(101), `Ada ant. Ben ${'bee '.repeat(600)}cat.`, ' ', texts[0]]),
    ).toEqual([
      { output: null, note: expect.stringContaining('101 sentences') },
      { output: null, note: expect.stringMatching(/^Sentence 2 has 604 tokens/) },
      { output: null, note: expect.stringContaining('0 sentences') },
      expect.objectContaining({ output: inOrder(unseen[0]).join(' ') }),
    ])
  })

  it('goes on after a stop, only under the same settings, and keeps the round with the best COH', async () => {
    const weights = (folder: string) => readFileSync(path.join(folderOf(folder), 'model.safetensors'))
    const saved: Buffer[] = []
    const run = (changes: Partial<TrainRequest>, epochs = 3) =>
      trainTiny(
        'stopped',
        'corpg',
        { data: folderOf('few'), onRound: () => saved.push(weights('stopped/training')), ...changes },
        epochs,
      )
    const stopping = new AbortController()
    await expect(run({ signal: stopping.signal, onUpdate: () => stopping.abort() })).rejects.toThrow(/aborted/)
    await expect(run({ epsilon: 0.7 })).rejects.toThrow('"epsilon" was 0.5, and is now 0.7')

    for (const coh of [60, 70, 65])
      vi.mocked(validate).mockResolvedValueOnce({ coh, cohP: -coh, intact: 0, reordered: 0 })
    const before: number[] = []
    const record = await run({ onUpdate: ({ seen, documents }) => before.push(seen - documents) })
    expect(before[0]).toBeGreaterThan(0)
    expect(saved.map((round) => round.equals(weights('stopped')))).toEqual([false, true, false])

    rmSync(folderOf('stopped/training'), { recursive: true })
    expect(await run({})).toEqual(record)
    await expect(run({}, 4)).rejects.toThrow('has lost its checkpoint')
  })

  it('warns of a vocabulary that does not know the language', () => {
    expect(warnings).toEqual([expect.stringMatching(/lacks 50% of the tokens.*--base/)])
  })

  it('leaves a folder of other files alone', async () => {
    mkdirSync(folderOf('project/training'), { recursive: true })
    await expect(trainTiny('project', 'corpg')).rejects.toThrow('it holds other files')
  })
})
