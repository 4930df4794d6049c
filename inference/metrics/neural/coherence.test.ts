import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { seededRandom } from '@/core/random'
import { lacks, lacksModel } from '@/scripts/dev/testing/needs'
import { ORDER_ENCODER } from '../../models/catalog'
import type { TwoTexts } from '../../models/models'
import { openModels } from '../../onnx/open-models'
import { splitSentences } from '../../text/split-sentences'
import real from './fixtures/real.json'
import { largestError, scoreWith, scratchModel, tinyModel } from './fixtures/scoring'
import texts from './fixtures/texts.json'
import { checkOrder } from './order/check-order'
import { fitOrderHead } from './order/fit-head'
import type { OrderHead } from './order/head'
import { sampleNeighbours } from './order/neighbours'
import { findOrderModel } from './order/order-model'

const models = openModels({ device: 'cpu' })
afterAll(() => models.close())

const asOutputs = (outputs: string[]) => outputs.map((output) => ['', output])

async function scorerOf(model: string) {
  const found = await findOrderModel(models, 'en', model)
  if ('reason' in found) throw new Error(found.reason)
  return found.load()
}

describe('a head that is fitted on a corpus', () => {
  // Order shows in the opening word, which even a random encoder passes on. It is not that of the alphabet.
  const random = seededRandom('corpus')
  const pick = (words: string) => words.split(' ')[Math.floor(random() * 4)]
  const sentence = (opening: string) => `${opening} ${pick('bank bridge oven month')} ${pick('rose fell said came')}.`
  const corpus = Array.from({ length: 300 }, () => `${sentence(pick('A Z A Z'))} ${sentence(pick('M N M N'))}`)
  const request = { texts: corpus, model: tinyModel('roberta'), lang: 'en', pairs: 250, seed: 1, models }
  let head: OrderHead
  beforeAll(async () => void (head = await fitOrderHead(request)))

  function saved(content: unknown = head): string {
    const file = path.join(scratchModel(), 'head.json')
    writeFileSync(file, JSON.stringify(content))
    return file
  }

  it('learns their order, and is the same for the same seed', async () => {
    expect(head.fitted.validationAccuracy).toBeGreaterThan(0.7)
    expect(await fitOrderHead(request)).toEqual(head)
  })

  it('scores each output by its share of neighbours in order, and a system by the mean of those', async () => {
    const outputs = [
      'Z oven rose. M bank fell.',
      'M bank fell. A oven rose.',
      'A oven rose. N bank fell. Z month came.',
      'One.',
    ]
    const { values, notes, system, signature } = await scoreWith(models, 'coh', { model: saved() }, asOutputs(outputs))
    expect(values).toEqual([100, 0, 50, null])
    expect(notes[3]).toMatch(/one sentence/)
    expect(system).toBe(50)
    expect(signature).toMatch(/^coh\|v:2\|head:\w{12}\|lang:en\|model:.*roberta@\w{12}$/)
  })

  it('gives the two orders of a pair probabilities that add up to 1, and a repeat none', async () => {
    const outputs = ['A oven rose. N bank fell.', 'N bank fell. A oven rose.', 'A oven rose. A oven rose.']
    const [forward, backward, repeat] = (await scoreWith(models, 'coh-p', { model: saved() }, asOutputs(outputs)))
      .values
    expect(forward! + backward!).toBeCloseTo(100, 9)
    expect(repeat).toBe(0)
  })

  it('flags sentences that are too long instead of cutting them', async () => {
    const output = `A ${'oven '.repeat(300)}rose. N bank fell.`
    const { values, notes } = await scoreWith(models, 'coh', { model: saved() }, asOutputs([output]))
    expect([values[0], notes[0]]).toEqual([null, expect.stringMatching(/too long/)])
  })

  it('is checked against swapped neighbours and shuffled documents', async () => {
    const text = 'A oven rose. N bank fell. Z month came. M oven said. A bank rose. N month fell.'
    const check = await checkOrder(await scorerOf(saved()), [text, 'One.'], 'en')
    expect(check.texts).toEqual([{ pairs: 5, correct: 3 }])
    expect(check.documents).toMatchObject({ n: 1, source: [50, expect.any(Number)] })
  })

  it('is refused with other weights than it was fitted on', async () => {
    const model = scratchModel('roberta')
    cpSync(tinyModel('xlm-roberta'), model, { recursive: true })
    await expect(scorerOf(saved({ ...head, model }))).rejects.toThrow(/fitted on other weights/)
  })

  it('is refused for another language, as is a file that is no head', async () => {
    expect(await findOrderModel(models, 'de', saved())).toEqual({
      reason: expect.stringMatching(/not German.*fit-order/),
    })
    await expect(scorerOf(saved({ weights: [] }))).rejects.toThrow(/is not a sentence-order head/)
  })

  it('needs enough texts', async () => {
    await expect(fitOrderHead({ ...request, texts: corpus.slice(0, 20) })).rejects.toThrow(/at least 100 pairs/)
  })

  it('samples a repeated pair once, whatever the order of the texts', async () => {
    const sample = async (given: string[]) =>
      (await sampleNeighbours(given, { lang: 'en', count: 30, seed: 1 })).map(({ pair }) => pair)
    expect(await sample([...corpus, ...corpus].reverse())).toEqual(await sample(corpus))
  })
})

describe('a checkpoint with a head of its own', () => {
  const [model, pair] = [tinyModel('albert'), ['She signed.', 'Prices rose.'] as TwoTexts]

  it('is read by the label that is named, and by no guess', async () => {
    const [probabilities] = await (await models.pairClassifier(model)).classify([pair])
    const { values } = await scoreWith(models, 'coh-p', { model, label: 'entailment' }, asOutputs([pair.join(' ')]))
    expect(values[0]).toBeCloseTo(100 * probabilities![1], 6)
    await expect(scorerOf(model)).rejects.toThrow(/Name the one that means "in order"/)
  })

  it('is read by label 0 in an ALBERT that kept its pre-training head', async () => {
    const folder = scratchModel('albert')
    const [weights, config] = ['model.safetensors', 'config.json'].map((name) => path.join(folder, name))
    const bytes = readFileSync(weights)
    const end = 8 + bytes.readUInt32LE()
    const header = Buffer.from(bytes.toString('utf8', 8, end).replaceAll('"classifier', '"sop_classifier.classifier'))
    bytes.writeUInt32LE(header.length)
    writeFileSync(weights, Buffer.concat([bytes.subarray(0, 8), header, bytes.subarray(end)]))
    writeFileSync(config, readFileSync(config, 'utf8').replace('ForSequenceClassification', 'ForPreTraining'))

    const [probabilities] = await (await models.pairClassifier(model)).classify([pair])
    expect(await (await scorerOf(folder)).probabilities([pair])).toEqual([probabilities![0]])
  })

  it('is not made up where a checkpoint has none', async () => {
    await expect(scorerOf(tinyModel('gpt2'))).rejects.toMatchObject({
      message: expect.not.stringContaining('--model'),
      commandMessage: expect.stringMatching(/has no sentence-order head.*fit-order --model/),
    })
  })
})

describe.skipIf(await lacksModel(ORDER_ENCODER))('the English head', () => {
  it('scores stories above their reversals', async () => {
    const stories = [
      texts.en[6][0],
      'A cargo ship ran aground near Cork on Sunday. Its crew of nine was lifted off by helicopter. None of them was hurt. Tugs will try to free the vessel at high tide. If that fails, its fuel must be pumped out.',
    ]
    const reversed = stories.map((story) => splitSentences(story, 'en').reverse().join(' '))
    const [forward, backward] = await Promise.all(
      [stories, reversed].map((all) => scoreWith(models, 'coh', {}, asOutputs(all))),
    )
    expect(forward.system).toBeGreaterThanOrEqual(75)
    expect(backward.system).toBeLessThanOrEqual(25)
  })
})

describe.skipIf(await lacks('hub'))('BART', { timeout: 600_000 }, () => {
  it('gives the entailment that transformers gives', async () => {
    const { values } = real.scores.find(({ metric }) => metric === 'entailment')!
    const found = await scoreWith(models, 'entailment', {}, texts.en.slice(0, 3))
    expect(largestError('entailment', found.values, values.slice(0, 3))).toBeLessThan(1e-4)
  })
})
