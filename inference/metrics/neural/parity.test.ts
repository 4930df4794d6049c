import { cpSync, rmSync } from 'node:fs'
import path from 'node:path'
import { afterAll, describe, expect, it } from 'vitest'
import { lacks, skipFor } from '@/scripts/dev/testing/needs'
import { openModels } from '../../onnx/open-models'
import { Runtime } from '../../onnx/runtime'
import { loadTokenizer } from '../../onnx/tokenizer/tokenizer'
import real from './fixtures/real.json'
import { largestError, scoreWith, scratchModel, tinyModel } from './fixtures/scoring'
import texts from './fixtures/texts.json'
import tiny from './fixtures/tiny.json'

const models = openModels({ device: 'cpu', threads: 1, memoryBytes: 2 ** 30 })
afterAll(() => models.close())

describe('tiny random checkpoints', () => {
  it.each(tiny.scores)('$metric of $model equals the Python tool’s', async ({ metric, model, options, values }) => {
    const found = await scoreWith(models, metric, { ...options, model: tinyModel(model) }, tiny.pairs)
    expect(largestError(metric, found.values, values)).toBeLessThan(1e-5)
  })

  it.each([
    ['pickle', 1e-5],
    ['old-pickle', 1e-5],
    ['float16-sharded', 2e-3],
    ['bfloat16', 2e-2],
  ])('weights stored as %s give the same scores', async (format, tolerance) => {
    const model = scratchModel('bert')
    rmSync(path.join(model, 'model.safetensors'))
    cpSync(tinyModel(`formats/${format}`), model, { recursive: true })
    const { values } = tiny.scores.find((run) => run.model === 'bert' && run.metric === 'bertscore')!
    const found = await scoreWith(models, 'bertscore', { model, layer: 1 }, tiny.pairs)
    expect(largestError('bertscore', found.values, values)).toBeLessThan(tolerance)
  })

  it('follows the pooling and dense modules of sentence-transformers', async () => {
    const found = await scoreWith(models, 'cosine', { model: scratchModel('bert', 'modules') }, texts.en)
    expect(largestError('cosine', found.values, tiny.modules)).toBeLessThan(1e-5)
  })

  it('tokenises for Marian as transformers does', () => {
    const tokenizer = loadTokenizer({ id: 'marian', folder: tinyModel('marian-tokenizer') }, 'marian')
    const found = [...texts.en[0], ...texts.de[0]].map((text) => tokenizer.frame(tokenizer.encode(text)).ids)
    expect(found).toEqual(tiny.marianTokens)
  })
})

const noHub = await lacks('hub')
const noLarge =
  noHub ||
  (process.env.PARAPANEL_TEST_MODELS !== 'all' &&
    skipFor('4.8 GB of larger models, which PARAPANEL_TEST_MODELS=all downloads', { optional: true }))
const itWith = (model: string) => it.skipIf(/MiniLM|^distil/.test(model) ? noHub : noLarge)

describe('published checkpoints', { timeout: 600_000 }, () => {
  for (const { metric, model, lang, values } of real.scores) {
    itWith(model)(`${metric} of ${model} in ${lang} equals the Python tool’s`, async () => {
      const found = await scoreWith(models, metric, { model }, texts[lang as 'en' | 'de'], lang)
      expect(largestError(metric, found.values, values)).toBeLessThan(1e-4)
    })
  }

  for (const [model, ids] of Object.entries(real.tokens)) {
    itWith(model)(`${model} tokenises umlauts and odd spaces as transformers does`, async () => {
      const { tokenizer } = await new Runtime().checkpoint(model)
      expect(texts.tokens.map((text) => tokenizer.frame(tokenizer.encode(text)).ids)).toEqual(ids)
    })
  }

  // No smaller checkpoint stands in for this one, so it runs with the small ones.
  it.skipIf(noHub)('dslim/bert-base-NER finds the names that transformers finds', async () => {
    const found = await (await models.entityTagger('dslim/bert-base-NER')).entities(texts.names)
    expect(found.map((entities) => entities.map(({ type, start, end }) => [type, start, end]))).toEqual(real.names)
  })
})
