import { afterAll, describe, expect, it, vi } from 'vitest'
import { z } from 'zod'
import { lacks } from '@/scripts/dev/testing/needs'
import type { Models, TwoTexts } from '../models/models'
import { openModels } from '../onnx/open-models'
import { splitSentences } from '../text/split-sentences'
import { findGenerator, generators } from './list'
import { countMoves } from './ordering/find-order'
import { findFault } from './rewriting/find-fault'

// These tests are about what the generators do with an order model, so a quick one stands in: alphabetical order.
vi.mock('../metrics/neural/order/order-model', () => ({
  findOrderModel: async () => ({
    signature: { model: 'alphabet' },
    load: async () => ({ probabilities: async (pairs: TwoTexts[]) => pairs.map(([a, b]) => (a < b ? 0.9 : 0.1)) }),
  }),
}))

const models = openModels({ device: 'cpu' })
afterAll(() => models.close())

function prepare(name: string, options: object, { lang = 'en', seed = 1, using = models } = {}) {
  const generator = findGenerator(name)
  const context = { lang, seed, models: using, options: generator.options.parse(options) }
  return {
    generate: (...texts: string[]) => generator.generate(texts, context),
    signature: () => generator.signature(context),
  }
}

it.each(generators)('$name gives each option a default, a title and a description', ({ options }) => {
  const { properties = {} } = z.toJSONSchema(options, { io: 'input' })
  expect(Object.keys(options.parse({}))).toEqual(Object.keys(properties))
  for (const field of Object.values(properties)) {
    expect(field).toMatchObject({ title: expect.any(String), description: expect.any(String) })
  }
  expect(options.safeParse({ misspelt: 1 }).success).toBe(false)
})

it.each([
  ['rewrite', {}, 'de', 'Use back-translate'],
  ['back-translate', {}, 'fi', 'from Finnish to English'],
  ['back-translate', { pivot: 'de' }, 'de-AT', 'must differ'],
])('%s refuses %j for %s before any download', async (name, options, lang, message) => {
  const { signature, generate } = prepare(name, options, { lang, using: {} as Models })
  await expect(signature()).rejects.toThrow(message)
  await expect(generate('Hallo.')).rejects.toThrow(message)
})

describe.skipIf(await lacks('hub'))('with Flan-T5 small', () => {
  const model = 'google/flan-t5-small'
  const quick = { model, decoding: 'greedy', select: false, penalty: 3, quotes: false }
  const sentences = [
    'The ferry stayed in the harbour because a storm was crossing the bay.',
    'Mayor Erdoğan said that 300 people had to wait for two days.',
    'He promised to buy a larger boat.',
    'Many travellers took the train instead.',
  ]
  const text = `${sentences[0]} ${sentences[1]}\n\n${sentences[2]} ${sentences[3]}`

  it('rewrites by the checks, keeps paragraphs, and fails only a text that is too long', async () => {
    const [long, made] = await prepare('rewrite', { model }).generate(`Fine. ${'Very '.repeat(600)}long.`, text)
    expect(long).toEqual({ output: null, note: expect.stringMatching(/^Sentence 2 .* the model reads 512/) })
    if (made.output === null) throw new Error(made.note)
    const [a, b, c, d] = made.provenance!.outputSentences
    expect(made.output).toBe(`${a} ${b}\n\n${c} ${d}`)
    expect(b).toMatch(/Erdoğan.*300|300.*Erdoğan/)
    const changed = [a, b, c, d].flatMap((output, at) => (output === sentences[at] ? [] : [[sentences[at], output]]))
    expect(changed.length).toBeGreaterThanOrEqual(3)
    expect(changed.map(([source, output]) => findFault(source, output, 'en'))).toEqual(changed.map(() => undefined))
  })

  it('draws by the seed, alone as in a batch, and cites the seed only then', async () => {
    const sampled = (seed: number) =>
      prepare('rewrite-document', { ...quick, decoding: 'top-k', temperature: 3 }, { seed })
    const [alone] = await sampled(1).generate(sentences[0])
    expect((await sampled(1).generate(sentences[3], sentences[0]))[1]).toEqual(alone)
    expect(await sampled(2).generate(sentences[0])).not.toEqual([alone])
    expect(await sampled(2).signature()).toMatch(/model:google\/flan-t5-small@\w{12}.*seed:2/)
    expect(await prepare('rewrite', quick).signature()).not.toContain('seed')
  })

  it.each(['shuffle-before', 'shuffle-after', 'reorder'])(
    '%s moves the rewritten sentences, each once',
    async (name) => {
      const [plain] = await prepare('rewrite', quick).generate(text)
      const [made, single] = await prepare(name, quick).generate(text, sentences[0])
      if (plain.output === null || made.output === null) throw new Error('A text failed.')
      const order = made.provenance!.origins.flat()
      expect(order.toSorted()).toEqual([0, 1, 2, 3])
      expect(countMoves(order)).toBeGreaterThan(0)
      expect(splitSentences(made.output, 'en')).toEqual(order.map((index) => plain.provenance!.outputSentences[index]))
      expect(single.note).toContain('single sentence')
    },
  )

  it('reorders 50 sentences, and refuses 101', async () => {
    const repeated = (count: number) => Array.from({ length: count }, (_, at) => sentences[at % 4]).join(' ')
    const [made, refused] = await prepare('reorder', { ...quick, movement: 0.5 }).generate(repeated(50), repeated(101))
    expect(refused).toEqual({ output: null, note: expect.stringContaining('the limit is 100') })
    if (made.output === null) throw new Error(made.note)
    const order = made.provenance!.origins.flat()
    expect(order.toSorted((a, b) => a - b)).toEqual([...Array(50).keys()])
    expect(countMoves(order)).toBeGreaterThanOrEqual(25)
    expect(made.provenance!.graph?.probabilities).toHaveLength(50)
  })

  it('back-translates German into German', async () => {
    const options = { ...quick, returnModel: model }
    const [made] = await prepare('back-translate', options, { lang: 'de' }).generate(
      'Die Regierung hat heute einen neuen Plan vorgestellt.',
    )
    expect(made.output).toMatch(/^Die Regierung .*Plan/)
  })
})
