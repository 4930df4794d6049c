import { cpSync, rmSync } from 'node:fs'
import path from 'node:path'
import { afterAll, describe, expect, it } from 'vitest'
import { lacks } from '@/scripts/dev/testing/needs'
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

/** The others add 5.2 GB of downloads, and run with PARAPANEL_TEST_MODELS=all. */
const SMALL = /MiniLM|^distil/
const wanted = (model: string) => process.env.PARAPANEL_TEST_MODELS === 'all' || SMALL.test(model)

describe.skipIf(await lacks('hub'))('published checkpoints', { timeout: 600_000 }, () => {
  it.each(real.scores.filter(({ model }) => wanted(model)))(
    '$metric of $model in $lang equals the Python tool’s',
    async ({ metric, model, lang, values }) => {
      const found = await scoreWith(models, metric, { model }, texts[lang as 'en' | 'de'], lang)
      expect(largestError(metric, found.values, values)).toBeLessThan(1e-4)
    },
  )

  it.each(Object.entries(real.tokens).filter(([model]) => wanted(model)))(
    '%s tokenises umlauts and odd spaces as transformers does',
    async (model, ids) => {
      const { tokenizer } = await new Runtime().checkpoint(model)
      expect(texts.tokens.map((text) => tokenizer.frame(tokenizer.encode(text)).ids)).toEqual(ids)
    },
  )

  it.each(['dslim/bert-base-NER'].filter(wanted))('%s finds the names that transformers finds', async (model) => {
    const found = await (await models.entityTagger(model)).entities(texts.names)
    expect(found.map((entities) => entities.map(({ type, start, end }) => [type, start, end]))).toEqual(real.names)
  })
})
