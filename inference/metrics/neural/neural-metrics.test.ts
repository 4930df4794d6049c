import { readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { afterAll, describe, expect, it } from 'vitest'
import type { Models } from '../../models/models'
import { openModels } from '../../onnx/open-models'
import { scorePairs } from '../score-pairs'
import { defaultLayer } from './bertscore-models'
import { languageGap } from './choose-model'
import { largestError, scoreWith, scratchModel, tinyModel } from './fixtures/scoring'
import texts from './fixtures/texts.json'
import { divergence, relativeEditDistance } from './parascore'

const models = openModels({ device: 'cpu', threads: 1 })
afterAll(() => models.close())

const roberta = { model: tinyModel('roberta') }
const gpt2 = { model: tinyModel('gpt2') }
const RUNS = [
  ['cosine', roberta],
  ['bertscore', roberta],
  ['parascore', roberta],
  ['entailment', roberta],
  ['ppl', gpt2],
] as const

it.each(RUNS)('%s of a pair does not depend on what else is in its batch', async (metric, options) => {
  const pairs = texts.en.slice(0, 6)
  const together = await scoreWith(models, metric, options, pairs)
  const alone: number[] = []
  const fresh = openModels({ device: 'cpu', threads: 1 })
  for (const pair of pairs) alone.push((await scoreWith(fresh, metric, options, [pair])).values[0]!)
  await fresh.close()
  expect(largestError(metric, together.values, alone)).toBeLessThan(1e-5)
})

it.each(RUNS)('%s reads a composed and a decomposed umlaut alike', async (metric, options) => {
  const pairs = ['\u00fc', 'u\u0308'].map((letter) => ['Eine Brücke', `Die Br${letter}cke`])
  const { values } = await scoreWith(models, metric, options, pairs)
  expect(values[0]).toBeTypeOf('number')
  expect(values[1]).toBe(values[0])
})

it('bertscore-ref is the best BERTScore over the references, whatever the source', async () => {
  const [[first, output], [second]] = texts.en
  const { values } = await scoreWith(models, 'bertscore', roberta, [
    [first, output],
    [second, output],
  ])
  const pairs = [[first, second], [], [second], [second, first]].map((references) => ({
    source: '',
    output,
    references,
  }))
  const scored = await scorePairs(pairs, [{ name: 'bertscore-ref', options: roberta }], { lang: 'en', models })
  const best = expect.closeTo(Math.max(values[0]!, values[1]!), 5)
  expect(values[0]).not.toBeCloseTo(values[1]!, 3)
  expect(scored.pairs.map(({ scores }) => scores['bertscore-ref'])).toEqual([
    best,
    null,
    expect.closeTo(values[1]!, 5),
    best,
  ])
})

describe('texts that are longer than the model reads', () => {
  const opening = 'The council closed the bridge on Monday. '.repeat(30)
  const pairs = [
    [`${opening}She signed the contract.`, `${opening}She signed the contract.`],
    [`${opening}She signed the contract.`, `${opening}Prices rose by 3.5% in May.`],
  ]

  it.each(['cosine', 'bertscore'])('%s sees a difference at the very end, and says how', async (metric) => {
    const { values, notes } = await scoreWith(models, metric, roberta, pairs)
    expect(values[0]).toBeCloseTo(1, 6)
    expect(values[1]).toBeLessThan(1 - 1e-5)
    expect(notes[1]).toMatch(/scored in full, in \d+ windows/)
  })

  it('ppl scores every token but the first', async () => {
    const languageModel = await models.languageModel(gpt2.model)
    const [long, longer] = await languageModel.likelihoods([pairs[0][1], `${pairs[0][1]}!`])
    expect(long.windows).toBeGreaterThan(2)
    expect(longer.tokens).toBe(long.tokens + 1)
    expect(longer.loss).not.toBe(long.loss)
  })

  it('entailment gives no score, and says why', async () => {
    const { values, notes } = await scoreWith(models, 'entailment', roberta, [pairs[1], texts.en[0]])
    expect(values).toEqual([null, expect.any(Number)])
    expect(notes[0]).toMatch(/Too long.*256 tokens/)
  })
})

it.each([
  ['cosine', roberta, 0],
  ['bertscore', roberta, 0],
  ['bertscore-rescaled', { ...roberta, baseline: 0.75 }, -3],
  ['entailment', roberta, 0],
  ['ppl', gpt2, null],
])('%s flags an empty output and scores the others', async (metric, options, ofEmpty) => {
  const { values, notes } = await scoreWith(models, metric, options, [['A text.', ' \u200b'], texts.en[0]])
  expect(values).toEqual([ofEmpty, expect.any(Number)])
  expect(notes).toEqual(['The output is empty.', undefined])
})

it('gives no perplexity to a single token', async () => {
  expect(await scoreWith(models, 'ppl', gpt2, [['Yes', 'a']])).toMatchObject({ values: [null], system: null })
})

describe('languages', () => {
  it.each([
    ['ppl', {}],
    ['ppl', { model: 'gpt2' }],
    ['coh', {}],
    ['entailment', {}],
    ['bertscore', { model: 'roberta-large' }],
  ])('%s %o gives German no score, without a download', async (metric, options) => {
    const { values, notes, signature } = await scoreWith({} as Models, metric, options, texts.de, 'de-AT')
    expect(values).toEqual(texts.de.map(() => null))
    expect(notes[0]).toContain('German')
    expect(signature).toContain('model:none')
  })

  it('believes the model card of a folder', async () => {
    const model = scratchModel('gpt2')
    writeFileSync(path.join(model, 'README.md'), '---\nlanguage:\n- de\n- "fr"\nlicense: mit\n---\n')
    expect((await scoreWith(models, 'ppl', { model }, texts.de, 'de')).values[0]).toBeGreaterThan(1)
    expect((await scoreWith(models, 'ppl', { model }, texts.en)).notes[0]).toMatch(/German and French, but not English/)
  })

  it.each([
    [['deu'], 'de-CH'],
    [['German'], 'de'],
    [['nb'], 'no'],
    [['multilingual', 'en'], 'zh'],
    [[], 'fi'],
  ])('a card with %j may read %s', (declared, lang) => expect(languageGap('m', declared, lang)).toBeUndefined())
})

it('changes a folder’s signature and scores when its weights change', async () => {
  const model = scratchModel('gpt2')
  const before = await scoreWith(models, 'ppl', { model }, texts.en)
  const file = path.join(model, 'model.safetensors')
  const weights = readFileSync(file)
  writeFileSync(file, weights.fill(0, weights.length - 64))
  const after = await scoreWith(models, 'ppl', { model }, texts.en)
  expect(after.signature).not.toBe(before.signature)
  expect(after.values).not.toEqual(before.values)
})

it('rescales only with a baseline for that model', async () => {
  const { values, notes } = await scoreWith(models, 'bertscore-rescaled', roberta, [texts.en[0]])
  expect(values).toEqual([null])
  expect(notes[0]).toMatch(/No baseline is known/)
})

it('gives a fine-tuned roberta-base the layer of roberta-base, and an unknown encoder its last', () => {
  const folder = { id: './mine', revision: '', languages: [], type: 'roberta', vocabularySize: 50265 }
  expect([12, 4].map((layers) => defaultLayer({ ...folder, layers }))).toEqual([10, 4])
})

it('refuses to guess which label means entailment', async () => {
  await expect(scoreWith(models, 'entailment', { ...roberta, label: 'yes' }, texts.en)).rejects.toThrow(
    /no label "yes", only neutral, entailment/,
  )
})

describe('ParaScore', () => {
  it.each([
    ['kitten', 'sitting', 3 / 7],
    ['a👍', 'b👍', 1 / 2],
    ['abc', '', 1],
  ])('counts edits from %j to %j in characters', (one, other, distance) => {
    expect(relativeEditDistance(one, other)).toBe(distance)
  })

  it('rewards change only up to 35%', () => {
    expect([0, 0.175, 0.35, 1].map(divergence)).toEqual([-1, -0.325, 0.35, 0.35].map((x) => expect.closeTo(x, 12)))
  })

  it('gives a copy 0.95', async () => {
    expect((await scoreWith(models, 'parascore', roberta, [['A copy.', 'A copy.']])).values[0]).toBeCloseTo(0.95, 5)
  })
})
