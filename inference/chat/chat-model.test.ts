import path from 'node:path'
import { afterAll, afterEach, describe, expect, it, onTestFinished, vi } from 'vitest'
import reference from '../onnx/llama/fixtures/reference.json'
import { openModels } from '../onnx/open-models'
import type { Message } from '../models/chat-model'
import { chooseChatModel } from './options'
import { answer, mockEndpoint } from './testing/mock-endpoint'

const models = openModels({ device: 'cpu', threads: 1 })
afterAll(() => models.close())
afterEach(() => vi.unstubAllEnvs())

const folder = path.join(import.meta.dirname, '../onnx/llama/fixtures/qwen3')
const choice = { local: true, endpoint: '', model: folder, weights: 'float32' as const }
const GREEDY = { temperature: 0, seed: 1, maxTokens: reference.maxTokens }

describe('a local model', () => {
  const local = () => chooseChatModel(choice, { models, lang: 'en' })

  it('replies as transformers does, and fails only the prompts that are too long or get no end', async () => {
    const model = await local()
    const { messages, greedy } = reference.qwen3.find((each) => each.greedy[0].at(-1) === 2)!
    const conversation = { before: messages.slice(0, -1) as Message[], prompt: messages.at(-1)!.content }
    const { detokenize } = await models.chatModel(folder, 'float32')
    const hurried = { ...conversation, steer: () => ({ penalties: [], maxTokens: 1 }) }
    expect(await model.ask([{ prompt: 'bay '.repeat(600) }, conversation, hurried], GREEDY)).toEqual([
      { text: null, note: expect.stringMatching(/too long: it has \d+ tokens, and the model reads 512/) },
      { text: detokenize(greedy[0]).trim() },
      { text: null, note: expect.stringContaining('cut off') },
    ])
  })

  it('does not count a reply of 10 as one of 1', async () => {
    const model = await local()
    const [[one], [onlyOne, ten, hundred]] = await Promise.all(
      [['1'], ['1', '10', '100']].map(async (answers) => (await model.weigh(['the bay'], answers))[0].probabilities!),
    )
    expect(ten).toBeGreaterThan(0)
    expect(onlyOne).toBeLessThan(one)
    expect((onlyOne + ten + hundred) / one).toBeCloseTo(1, 6)
  })

  it('is never mixed up with an endpoint', async () => {
    await expect(chooseChatModel({ ...choice, endpoint: 'big' }, { models, lang: 'en' })).rejects.toThrow('not both')
    await expect(chooseChatModel({ ...choice, local: false }, { models, lang: 'en' })).rejects.toThrow('"local"')
  })
})

describe('a model at an endpoint', () => {
  async function served(body?: object) {
    const server = await mockEndpoint((_, response) =>
      body ? response.end(JSON.stringify(body)) : answer(response, 'a'),
    )
    onTestFinished(server.close)
    vi.stubEnv('PARAPANEL_LLM_URL', `${server.url}?version=2`)
    const model = await chooseChatModel({ ...choice, local: false, model: 'm' }, { models, lang: 'en' })
    return { model, seen: server.seen }
  }

  it('sends the examples, and a seed for each draw', async () => {
    const { model, seen } = await served()
    const before: Message[] = [{ role: 'system', content: 'Be brief.' }]
    expect(await model.ask([{ before, prompt: 'Hello.' }], GREEDY, 2)).toHaveLength(2)
    expect(seen.map(({ body }) => body.seed).sort()).toEqual([1, 2])
    expect(seen[0].body.messages).toEqual([...before, { role: 'user', content: 'Hello.' }])
  })

  it('weighs answers by the likeliest first tokens', async () => {
    const top = Object.entries({ '4': 0.5, ' 4': 0.1, '2': 0.2, The: 0.1 })
    const top_logprobs = top.map(([token, probability]) => ({ token, logprob: Math.log(probability) }))
    const { model, seen } = await served({
      choices: [{ finish_reason: 'length', logprobs: { content: [{ top_logprobs }] } }],
    })
    const [{ probabilities }] = await model.weigh(['Well?'], ['2', '3', '4'])
    expect(probabilities).toEqual([0.2, 0, 0.6].map((each) => expect.closeTo(each, 9)))
    expect(seen[0]).toMatchObject({ path: '/v1/chat/completions?version=2', body: { logprobs: true, max_tokens: 1 } })
    await expect(model.weigh(['Well?'], ['-1', '0'])).rejects.toThrow('Use a local model, or a scale within 0 to 9')
  })

  it('scores the tokens of an echoed text, but not that of the reply', async () => {
    const logprobs = { tokens: ['A', ' b', ' c', '!'], token_logprobs: [null, -1, -2, -9] }
    const { model, seen } = await served({ choices: [{ logprobs }], usage: { prompt_tokens: 3 } })
    expect(await model.likelihoods(['A b c'])).toEqual([{ loss: 3, tokens: 2, windows: 1 }])
    expect(seen[0]).toMatchObject({ path: '/v1/completions?version=2', body: { prompt: 'A b c', echo: true } })
  })

  it('stops if the server gives no probabilities', async () => {
    const { model } = await served()
    await expect(model.weigh(['Well?'], ['1'])).rejects.toThrow('does not give the probabilities of its tokens')
    await expect(model.likelihoods(['A b'])).rejects.toThrow('"echo"')
  })
})
