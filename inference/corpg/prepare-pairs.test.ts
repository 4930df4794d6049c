import path from 'node:path'
import { expect, it, vi } from 'vitest'
import { seededRandom } from '@/core/random'
import { scratchModel } from '../metrics/neural/fixtures/scoring'
import { readDocuments } from './dataset'
import { drawGraph, verdictsByDistance } from './draw-graphs'
import { preparePairs } from './prepare-pairs'
import { samplePairs } from './sample-pairs'
import { siftPair } from './sift-pairs'

vi.mock('../metrics/neural/order/order-model', async () => (await import('./testing/ordered-documents')).orderModule)

const original = (n) => `The ferry stayed in the harbour for ${n} days because of a storm.`
const far = (n) => `Because of a storm, the boat remained in the harbour for ${n} days.`
const near = (n) => `The ferry remained in the harbour for ${n} days because of the gale.`

/** Ten texts of four sentences, and twenty loose ones. Each sentence has two paraphrases. */
const pairs = Array.from({ length: 60 }, (_, n) =>
  [near(n), far(n)].map((paraphrase) => ({
    original: original(n),
    paraphrase,
    ...(n < 40 && { document: `text ${Math.floor(n / 4)}`, position: n % 4 }),
  })),
).flat()
const sampling = { lang: 'en', sentences: { least: 4, most: 4 }, validation: 2, documents: 100, seed: 1 }
const numbersIn = (sentences) => sentences.map((sentence) => Number(/\d+/.exec(sentence)[0]))

it.each([
  [far(4), 'facts'],
  [far(3).replace('remained', 'never remained'), 'facts'],
  [far(3).replace('.', '?'), 'form'],
  [original(3).replace('storm', 'gale'), 'near'],
  ['Prices rose by 3 points, and nobody was pleased with that.', 'far'],
  ['', 'far'],
  [far(3).repeat(6), 'long'],
])('leaves out %j', (paraphrase, why) => expect(siftPair(original(3), paraphrase, 'en')).toBe(why))

it('keeps real texts in order, and uses each sentence once before any twice, whatever the order of the rows', async () => {
  const { train, validation } = await samplePairs(pairs, sampling)
  expect(await samplePairs(pairs.toReversed(), sampling)).toMatchObject({ train, validation })
  expect((await samplePairs(pairs, { ...sampling, documents: 5 })).train).toEqual(train.slice(0, 5))

  const [first, second] = [train.slice(0, 13), train.slice(13)]
  const heldOut = validation.flatMap(({ sentences }) => numbersIn(sentences))
  const used = first.flatMap(({ target }) => numbersIn(target))
  expect([...used, ...heldOut].sort((a, b) => a - b)).toEqual([...Array(60).keys()])
  for (const { source, target } of first) expect(source).toEqual(numbersIn(target).map(far))
  for (const { source, target } of second) expect(source).toEqual(numbersIn(target).map(near))
  const real = first.map(({ target }) => numbersIn(target)).filter(([n]) => n < 40)
  expect(real).toEqual(real.map(([n]) => [n, n + 1, n + 2, n + 3]))
  expect([real.length, second.length]).toEqual([8, 13])
})

it('draws graphs that err as often as the judged ones, by distance', () => {
  const judged = [0.9, 0.9, 0.9, 0.2].map((p) => ({ probabilities: [[0, p, 0.3], [0, 0, p], [0, 0, 0]] })) // prettier-ignore
  const random = seededRandom('graphs')
  const graphs = Array.from({ length: 2000 }, () => drawGraph(3, verdictsByDistance(judged), random))
  const share = (from, to) => graphs.filter((graph) => graph[from][to] >= 0.5).length / graphs.length
  expect([share(0, 1), share(2, 1), share(0, 2), share(2, 0)]).toEqual([
    expect.closeTo(0.75, 1),
    expect.closeTo(0.25, 1),
    0,
    1,
  ])
})

it('enlarges a folder, and needs no order model for loose pairs', async () => {
  const folder = path.join(scratchModel(), 'data')
  const request = { ...sampling, folder, pairs, orderModel: '', orderLabel: '', models: {} }
  expect(await preparePairs({ ...request, documents: 3 })).toMatchObject({ train: 3, errorRates: { length: 3 } })
  expect(await preparePairs(request)).toMatchObject({ train: 26, validation: 2, pairs: { read: 120, used: 104 } })
  const ids = []
  for await (const { id } of readDocuments(folder, 'train')) ids.push(id)
  expect([ids.length, new Set(ids).size]).toEqual([26, 26])

  const loose = { ...request, pairs: pairs.slice(80) }
  await expect(preparePairs(loose)).rejects.toThrow('was begun with other settings')
  expect(await preparePairs({ ...loose, folder: `${folder}2` })).toMatchObject({ train: 6, errorRates: null })
  await expect(preparePairs({ ...loose, validation: 5 })).rejects.toThrow('Of 40 pairs, 40 are fit to train on')
})
