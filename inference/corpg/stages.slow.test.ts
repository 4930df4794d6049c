import { execFileSync } from 'node:child_process'
import { appendFileSync, cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest'
import { lacks } from '@/scripts/dev/testing/needs'
import { decode } from '../decoding/decode'
import { copy } from '../generators/copy'
import { corpg } from '../generators/corpg/corpg'
import { SentenceSearch } from '../generators/corpg/sentence-search'
import { rewrite } from '../generators/rewrite'
import { DOCUMENT_END } from '../onnx/corpg/follow-sentences'
import { openModels } from '../onnx/open-models'
import { prepareDataset } from './prepare-dataset'
import { PRESETS } from './presets'
import { findPython, PYTHON_FOLDER } from './python-environment'
import { openStartingPoint } from './starting-point'
import { drawSentences, inOrder, writeVocabulary } from './testing/ordered-documents'
import { train } from './train'

vi.mock('../metrics/neural/order/order-model', async () => (await import('./testing/ordered-documents')).orderModule)

describe.skipIf(await lacks('torch'))('three stages over a tiny frozen T5', { timeout: 600_000 }, () => {
  const models = openModels({ device: 'cpu', threads: 1 })
  const unseen = Array.from({ length: 40 }, (_, at) => drawSentences(3 + (at % 4), `unseen ${at}`))
  const rounds = {}
  let scratch: string
  const folderOf = (name: string) => path.join(scratch, name)

  async function trainStage(stage, epochs, start, folder = folderOf(stage)) {
    const wish = { preset: { ...PRESETS[stage], epochs }, variant: 'corpg' as const }
    const record = await train({
      ...{ ...wish, ...(await openStartingPoint({ ...wish, ...start }, {})), data: folderOf('data'), folder },
      ...{ epsilon: 0.5, diversity: [2, 1], seed: 1, python: findPython()!, device: 'cpu', validateEvery: 1e9 },
      withModels: (work) => work(models),
    })
    return record.rounds.at(-1)
  }
  const generate = (generator, texts, options, lang = 'en') =>
    generator.generate(texts, { lang, seed: 1, models, options: generator.options.parse(options) })

  beforeAll(async () => {
    vi.stubEnv('OMP_NUM_THREADS', '1')
    scratch = mkdtempSync(path.join(tmpdir(), 'stages-'))
    writeVocabulary(folderOf('base'))
    for (const file of ['config.json', 'model.safetensors']) {
      cpSync(path.join(import.meta.dirname, '../onnx/seq2seq/fixtures/flan-t5', file), folderOf(`base/${file}`))
    }
    await prepareDataset({
      ...{ lang: 'en', sentences: { least: 4, most: 4 }, validation: 10, documents: 400, seed: 1, models },
      ...{ orderModel: '', orderLabel: '', folder: folderOf('data'), rewriter: { generator: copy, options: {} } },
      texts: Array.from({ length: 420 }, (_, at) => inOrder(drawSentences(4, `${at}`)).join(' ')),
    })
    rounds.sentences = await trainStage('sentences', 4, { base: folderOf('base') })
    rounds.order = await trainStage('order', 30, { from: folderOf('sentences') })
    rounds.documents = await trainStage('documents', 2, { from: folderOf('order') })
  }, 600_000)
  afterAll(async () => {
    await models.close()
    rmSync(scratch, { recursive: true })
  })

  it('measures what each stage teaches, and keeps nothing of the base', () => {
    expect(rounds).toMatchObject({
      sentences: {
        seen: expect.toSatisfy((seen) => seen > 6000),
        selfBleu: expect.any(Number),
        sound: expect.any(Number),
      },
      order: { edgesFollowed: 100 },
      documents: { edgesFollowed: expect.toSatisfy((share) => share > 60), intact: 100 },
    })
    expect(readdirSync(folderOf('documents'))).toEqual([
      'config.json',
      'model.safetensors',
      'training',
      'training.json',
    ])
  })

  it('follows the graph, in longer documents too, and cannot without its edges', async () => {
    const ordered = async (options) => {
      const texts = unseen.map((sentences) => sentences.join(' '))
      const made = await generate(corpg, texts, {
        model: folderOf('documents'),
        decoding: 'greedy',
        orderPenalty: 0,
        ...options,
      })
      const told = made.map(({ provenance }, at) => provenance.origins.map(([from]) => unseen[at][from]))
      return told.filter((sentences, at) => sentences.join() === inOrder(unseen[at]).join()).length
    }
    expect(await ordered({})).toBeGreaterThan(32)
    const [moved] = await generate(corpg, [inOrder(unseen[0]).join(' ')], {
      model: folderOf('documents'),
      orderPenalty: 50,
    })
    const [unmoved] = await generate(corpg, [inOrder(unseen[0]).join(' ')], {
      model: folderOf('documents'),
      orderPenalty: 0,
    })
    expect(unmoved.note).toContain('source’s own order')
    expect(moved.provenance.origins[0]).not.toEqual([0])
    expect(await ordered({ edges: false })).toBeLessThan(10)
  })

  it('keeps a sentence that it cannot reword, says so, and writes the same alone as in a batch', async () => {
    const texts = ['Ada 12 ants. Ben 34 bees.', ...unseen.slice(0, 3).map((sentences) => sentences.join(' '))]
    for (const decoding of ['beam', 'top-k']) {
      const options = { model: folderOf('documents'), decoding }
      const made = await generate(corpg, texts, options)
      expect(made[0].note).toContain('Sentences 1, 2 stayed unchanged: no candidate passed the checks.')
      expect(made[0].provenance.outputSentences.toSorted()).toEqual(['Ada 12 ants.', 'Ben 34 bees.'])
      expect(await generate(corpg, [texts[2]], options)).toEqual([made[2]])
    }
  })

  it('gives the probabilities of PyTorch, though rows wait and sentences are tried again', async () => {
    const model = await models.corpg(folderOf('documents'))
    const end = model.settings.eos_token_id
    const sentences = unseen[0].map((text) => [...model.tokenizeOutput(text), end])
    const probabilities = [[0, 1, 0], [0, 0, 1], [1, 0, 0]] // prettier-ignore
    const task = (tokens) => ({
      tokens,
      maxTokens: 4,
      steer: (attempt) => (attempt < 2 ? { penalties: [], copied: 0 } : undefined),
      choose: () => -1,
    })
    const search = new SentenceSearch(sentences.map(task), { candidates: 2 }, model.special, end)
    const decoding = await model.start([{ sentences, probabilities, order: [0, 1, 2] }], 3)
    const ours = []
    while (!search.done) {
      const [choices] = await decoding.step([{ source: 0, rows: search.rows }], 40)
      const wanted = search.penalties ? undefined : sentences.flat()[ours.length]
      const fits = ({ token }) => (token === DOCUMENT_END ? end : token) === wanted
      if (wanted !== undefined) ours.push(choices[1].find(fits).logProbability)
      search.advance(choices)
    }
    const input = JSON.stringify([{ sentences, probabilities, tokens: sentences.flat() }])
    const args = ['-B', '-m', 'tests.predict', folderOf('documents')]
    const [{ score }] = JSON.parse(execFileSync(findPython()!, args, { cwd: PYTHON_FOLDER, input, encoding: 'utf8' }))
    expect(ours.reduce((sum, value) => sum + value) / ours.length).toBeCloseTo(score, 4)
  })

  it('lets rewrite load the paraphraser, for its own language', async () => {
    const greedy = async (name) => {
      const model = await models.seq2seq(folderOf(name))
      return decode(model, [{ source: model.tokenize(unseen[0][0]), maxTokens: 4 }], { kind: 'greedy' })
    }
    expect(await greedy('sentences')).not.toEqual(await greedy('base'))
    await expect(generate(rewrite, ['Ada.'], { model: folderOf('sentences'), select: false }, 'de')).rejects.toThrow(
      'was trained on English, and these texts are German',
    )
  })

  it('refuses stages out of turn, and a base that has changed', async () => {
    const start = (stage, named) => openStartingPoint({ preset: PRESETS[stage], variant: 'corpg', ...named }, {})
    await expect(start('order', {})).rejects.toThrow('Name it with --from')
    await expect(start('documents', { from: folderOf('sentences') })).rejects.toThrow('knows no order yet')
    await expect(start('order', { from: folderOf('base') })).rejects.toThrow('was not trained with')
    await expect(start('t5', { from: folderOf('order') })).rejects.toThrow('--from needs')
    await expect(start('t5', { base: folderOf('sentences') })).rejects.toThrow('holds only adapters')
    await expect(start('sentences', { variant: 'no-graph' })).rejects.toThrow('needs the preset t5 or paper')
    appendFileSync(folderOf('base/config.json'), ' ')
    await expect(start('order', { from: folderOf('sentences') })).rejects.toThrow('have changed since')
  })
})
