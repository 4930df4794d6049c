import path from 'node:path'
import { afterAll, describe, expect, it } from 'vitest'
import { lacks } from '@/scripts/dev/testing/needs'
import { decode, type Strategy } from '../../decoding/decode'
import type { Seq2Seq } from '../../models/seq2seq'
import { Runtime } from '../runtime'
import { loadBartClassifier } from './bart-classifier'
import reference from './fixtures/reference.json'
import { loadSeq2Seq } from './load-seq2seq'

const runtime = new Runtime({ device: 'cpu', threads: 1 })
afterAll(() => runtime.close())

const fixture = (name: string) => path.join(import.meta.dirname, 'fixtures', name)
const load = async (id: string) => loadSeq2Seq(runtime, await runtime.checkpoint(id))

async function generate(model: Seq2Seq, cases: { source: number[] }[], strategy: Strategy) {
  const jobs = cases.map(({ source }) => ({ source, maxTokens: reference.maxTokens }))
  return (await decode(model, jobs, strategy)).map((found) => found.map(({ tokens }) => tokens))
}

async function expectReference(model: Seq2Seq, cases: (typeof reference)['t5']) {
  expect(await generate(model, cases, { kind: 'greedy' })).toEqual(cases.map(({ greedy }) => greedy))
  expect(await generate(model, cases, { kind: 'beam', beams: reference.beams })).toEqual(cases.map(({ beam }) => beam))
}

it.each(['t5', 'flan-t5', 'bart', 'marian'] as const)(
  'generates in one batch what transformers generates one by one from a tiny %s',
  async (name) => expectReference(await load(fixture(name)), reference[name]),
)

it('classifies as transformers does with a tiny BART', async () => {
  const classify = await loadBartClassifier(runtime, await runtime.checkpoint(fixture('bart-classifier')))
  const cases = reference['bart-classifier']
  const found = await classify(cases.map(({ source }) => source))
  expect(found.map((logits) => [...logits])).toEqual(cases.map(({ logits }) => logits.map((x) => expect.closeTo(x, 4))))
})

describe.skipIf(await lacks('hub'))('Flan-T5 small', () => {
  it('tokenises and generates as transformers does', async () => {
    const model = await load('google/flan-t5-small')
    const cases = reference['google/flan-t5-small']
    expect(cases.map(({ prompt }) => model.tokenize(prompt))).toEqual(cases.map(({ source }) => source))
    await expectReference(model, cases)
  })
})
