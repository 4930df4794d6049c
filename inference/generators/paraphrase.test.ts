import { afterEach, expect, it, onTestFinished, vi } from 'vitest'
import { answer, mockEndpoint } from '../chat/testing/mock-endpoint'
import { meaning } from '../metrics/meaning/meaning'
import { entailment } from '../metrics/neural/entailment'
import type { Models, TwoTexts } from '../models/models'
import { findGenerator } from './list'

// The rules for numbers, dates and negation are the real ones. What would need a download has a stand-in.
vi.mock('../metrics/facts/name-tagger', () => ({
  findNameTagger: async () => ({ signature: { model: 'none' }, tag: async () => new Map() }),
}))
vi.mock('../metrics/neural/order/order-model', () => ({
  findOrderModel: async () => ({
    signature: { model: 'alphabet' },
    load: async () => ({ probabilities: async (pairs: TwoTexts[]) => pairs.map(([a, b]) => (a < b ? 0.9 : 0.1)) }),
  }),
}))
vi.spyOn(meaning, 'signature').mockResolvedValue('meaning|stand-in')
const meaningCheck = vi
  .spyOn(meaning, 'count')
  .mockImplementation(async (pairs) => pairs.map(({ output }) => ({ counts: [output.includes('sank') ? 0.2 : 0.95] })))
vi.spyOn(entailment, 'count').mockImplementation(async (pairs) =>
  pairs.map(({ output }) => ({ counts: [output.includes('fierce') ? 0.1 : 0.99] })),
)

afterEach(() => {
  vi.unstubAllEnvs()
  meaningCheck.mockClear()
})

const FERRY = 'The ferry stayed in the harbour for 3 days because of a storm.'
const FAR = 'A storm kept the boat in port over a stretch of 3 days.'
const NEAR = 'The ferry stayed in the harbour for 3 days because of a gale.'
const MAYOR = 'Many travellers took the train instead.'

/** `replies` has, for each text, what the model says to one request after another. After that it repeats the text. */
async function prepare(name: string, replies: Record<string, string[]>, options = {}, lang = 'en') {
  const server = await mockEndpoint(({ prompt }, response) => {
    const text = prompt.slice(prompt.indexOf('\n') + 1)
    answer(response, replies[text]?.shift() ?? text)
  })
  onTestFinished(server.close)
  vi.stubEnv('PARAPANEL_LLM_URL', server.url)
  vi.stubEnv('PARAPANEL_LLM_MODEL', 'big')
  const generator = findGenerator(name)
  const parsed = generator.options.parse({ endpoint: 'default', ...options })
  const context = { lang, seed: 1, models: {} as Models, options: parsed }
  return {
    seen: server.seen,
    generate: (...texts: string[]) => generator.generate(texts, context),
    signature: () => generator.signature(context),
  }
}

it('asks once if the first candidate passes', async () => {
  const { generate, seen, signature } = await prepare('paraphrase', { [FERRY]: [FAR] })
  expect(await generate(FERRY, FERRY)).toMatchObject([{ output: FAR }, { output: FAR }])
  expect(seen).toHaveLength(1)
  expect(await signature()).toMatch(/distance:0.65\|endpoint:default\|facts:#\w+\|.*meaning:#\w+\|.*model:big/)
})

it('tries again after a changed number and a changed meaning, and checks the meaning only if the facts hold', async () => {
  const sank = 'A storm sank the boat in port over a stretch of 3 days.'
  const fierce = FAR.replace('storm', 'fierce storm')
  const { generate } = await prepare('paraphrase', { [FERRY]: [FAR.replace('3', '4'), sank, fierce, sank, FAR] })
  expect(await generate(FERRY)).toEqual([{ output: FAR, provenance: expect.anything() }])
  const checked = meaningCheck.mock.calls.flatMap(([pairs]) => pairs.map(({ output }) => output))
  expect(checked.toSorted()).toEqual([fierce, FAR, sank].toSorted())
})

it('turns down a candidate that breaks off', async () => {
  const { generate } = await prepare('paraphrase', { [FERRY]: [FAR.replace(/\.$/, ','), FAR] })
  expect((await generate(FERRY))[0].output).toBe(FAR)
})

it('moves as far as it is asked to, and settles for less if it must', async () => {
  const made = async (distance: number, replies: string[]) =>
    (await (await prepare('paraphrase', { [FERRY]: replies }, { distance })).generate(FERRY))[0].output
  expect([await made(0.2, [NEAR, FAR]), await made(0.8, [NEAR, FAR]), await made(0.8, [NEAR])]).toEqual([
    NEAR,
    FAR,
    NEAR,
  ])
})

it('says which sentences stayed as they were, and why', async () => {
  const long = `Then ${'it went on and '.repeat(70)}ended.`
  const { generate } = await prepare('paraphrase', { [FERRY]: [FAR.replace('3', '4')] }, { attempts: 2 })
  const text = `${FERRY} ${MAYOR}\n\n${long}\n1999`
  const [made] = await generate(text)
  expect(made.output).toBe(text)
  expect(made.note!.split(/(?<=\.) /)).toEqual([
    'Sentence 1 stayed unchanged: no candidate kept the names, numbers and negations.',
    'Sentence 2 stayed unchanged: the model kept the wording.',
    expect.stringMatching(/^Sentence 3 .* over 900 characters/),
    'Sentence 4 stayed unchanged: it has no words.',
  ])
})

it('merges sentences within a paragraph, and goes sentence by sentence where that fails', async () => {
  const merged = 'Since a storm kept the ferry in the harbour for 3 days, many travellers chose the train.'
  const replies = { [`${FERRY} ${MAYOR}`]: [merged], [FERRY]: [FAR] }
  const { generate } = await prepare('paraphrase', replies, { unit: 'paragraph', attempts: 1 })
  const [made, blank] = await generate(`${FERRY} ${MAYOR}\n\n${MAYOR} ${FERRY}`, ' ')
  expect(made).toMatchObject({
    output: `${merged}\n\n${MAYOR} ${FAR}`,
    provenance: { origins: [[0, 1], [2], [3]] },
    note: 'Sentence 3 stayed unchanged: the model kept the wording.',
  })
  expect(blank.output).toBeNull()
})

it.each(['reorder', 'shuffle-before', 'shuffle-after'])('words the sentences of %s', async (name) => {
  const { generate, signature } = await prepare(name, { [FERRY]: [FAR] }, { rewriter: 'paraphrase', attempts: 1 })
  expect((await generate(`${FERRY} ${MAYOR}`))[0].output).toBe(`${MAYOR} ${FAR}`)
  expect(await signature()).toMatch(/model:big.*rewriter:paraphrase/)
})

it('shows German examples for German, and refuses a language that it cannot check', async () => {
  const german = await prepare('paraphrase', {}, { attempts: 1 }, 'de-AT')
  await german.generate('Die Fähre blieb im Hafen.')
  expect(JSON.stringify(german.seen[0].body.messages)).toMatch(/in German.*Brücke/)
  await expect((await prepare('paraphrase', {}, {}, 'fi')).signature()).rejects.toThrow('For Finnish, use llm')
})
