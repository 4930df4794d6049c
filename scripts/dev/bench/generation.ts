import type { Benchmark, Comparison } from './benchmark'

interface Input {
  model: string
  beams: number
  maxTokens: number
  prompts: string[]
}

export function sameTokens(ours: number[][], peer: number[][]): Comparison {
  const same = ours.filter((tokens, at) => tokens.join() === peer[at]?.join()).length
  return { agree: same >= 0.95 * peer.length, summary: `${same} of ${peer.length} equal token for token` }
}

const benchmark = (name: string, beams: number): Benchmark<Input, number[][]> => ({
  name,
  description: `${beams === 1 ? 'greedy search' : `beam search with ${beams} beams`}, Flan-T5 small on news sentences`,
  size: 100,
  unit: 'sentences',
  peer: { name: 'transformers', script: 'generation.py' },
  target: beams === 1 ? undefined : 1.5,
  input: async ({ size, samples }) => ({
    model: 'google/flan-t5-small',
    beams,
    maxTokens: 64,
    prompts: (await samples.sentences(size)).map((sentence) => `Paraphrase: ${sentence}`),
  }),
  async load({ model: id, maxTokens, prompts }, { threads }) {
    const { openModels } = await import('@/inference/onnx/open-models')
    const { decode } = await import('@/inference/decoding/decode')
    const model = await openModels({ device: 'cpu', threads }).seq2seq(id)
    const generate = async (some: string[]) => {
      const jobs = some.map((prompt) => ({ source: model.tokenize(prompt), maxTokens }))
      return (await decode(model, jobs, { kind: 'beam', beams })).map(([best]) => best.tokens)
    }
    await generate(prompts.slice(0, 1))
    return () => generate(prompts)
  },
  compare: sameTokens,
})

export const beamBenchmark = benchmark('beam', 5)
export const greedyBenchmark = benchmark('greedy', 1)
