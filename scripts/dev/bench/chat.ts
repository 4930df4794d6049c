import type { Message } from '@/inference/models/chat-model'
import type { Benchmark } from './benchmark'
import { sameTokens } from './generation'

interface Input {
  model: string
  maxTokens: number
  conversations: Message[][]
}

const ask = (text: string): Message => ({
  role: 'user',
  content: `Paraphrase this sentence. Keep every fact, name and number, and reply with the paraphrase alone.\n${text}`,
})

const EXAMPLE: Message[] = [
  ask('The bridge may have to be closed for up to six weeks because of storm damage, a spokeswoman said on Monday.'),
  {
    role: 'assistant',
    content: 'A spokeswoman said on Monday that storm damage may force the bridge to shut for as long as six weeks.',
  },
]

export const chatBenchmark: Benchmark<Input, number[][]> = {
  name: 'chat',
  description: 'greedy search in float32, SmolLM2 135M on news sentences, with one example in every prompt',
  size: 40,
  unit: 'sentences',
  peer: { name: 'transformers', script: 'chat.py' },
  target: 2,
  input: async ({ size, samples }) => ({
    model: 'HuggingFaceTB/SmolLM2-135M-Instruct',
    maxTokens: 64,
    conversations: (await samples.sentences(size)).map((sentence) => [...EXAMPLE, ask(sentence)]),
  }),
  async load({ model: id, maxTokens, conversations }, { threads }) {
    const { openModels } = await import('@/inference/onnx/open-models')
    const { decode } = await import('@/inference/decoding/decode')
    const model = await openModels({ device: 'cpu', threads }).chatModel(id, 'float32')
    const generate = async (some: Message[][], limit: number) => {
      const jobs = some.map((messages) => ({ source: model.prompt(messages), maxTokens: limit }))
      return (await decode(model, jobs, { kind: 'greedy' })).map(([best]) => best.tokens)
    }
    // Another prompt warms up, so that reading the example is timed.
    await generate([[{ role: 'system', content: 'Hello.' }]], 4)
    return () => generate(conversations, maxTokens)
  },
  compare: sameTokens,
}
