import type { TextPair } from '@/inference/metrics/metric'
import { within, type Benchmark } from './benchmark'

/** As `parapanel score` and the jobs hand them over. */
const PAIRS_PER_CHUNK = 512
const WARM_UP = [{ source: 'A model is loaded first.', output: 'Loading is not timed.' }]

type Input = { model: string; pairs: TextPair[] }

interface Contest extends Pick<Benchmark, 'name' | 'description' | 'size' | 'peer'> {
  metric: string
  model: string
  compare: ReturnType<typeof within>
}

function neuralBenchmark({ metric, model, ...about }: Contest): Benchmark<Input, (number | null)[]> {
  return {
    ...about,
    description: `${about.description} with ${model}, in float32 on the CPU`,
    unit: 'pairs',
    target: 1.3,
    async input({ size, samples }) {
      // sentence-transformers would cut a longer text, and so do less work.
      const pairs = (await samples.pairs(Math.ceil(1.1 * size) + 5)).filter(({ source }) => source.length < 350)
      return { model, pairs: pairs.slice(0, size) }
    },
    async load({ pairs }, { threads }) {
      const { openModels } = await import('@/inference/onnx/open-models')
      const { openScoring } = await import('@/inference/metrics/score-pairs')
      const models = openModels({ device: 'cpu', threads })
      const scoring = await openScoring([{ name: metric, options: { model } }], { lang: 'en', models })
      await scoring.score(WARM_UP)
      return async () => {
        const values: (number | null)[] = []
        for (let start = 0; start < pairs.length; start += PAIRS_PER_CHUNK) {
          const scored = await scoring.score(pairs.slice(start, start + PAIRS_PER_CHUNK))
          values.push(...scored.map(({ scores }) => scores[metric]))
        }
        return values
      }
    },
  }
}

export const neuralBenchmarks = [
  neuralBenchmark({
    name: 'bertscore',
    description: 'BERTScore of news sentences against randomly edited copies',
    metric: 'bertscore',
    model: 'roberta-base',
    size: 200,
    peer: { name: 'bert-score', script: 'bertscore.py' },
    compare: within(1e-4),
  }),
  neuralBenchmark({
    name: 'cosine',
    description: 'sentence embeddings of news sentences and randomly edited copies',
    metric: 'cosine',
    model: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
    size: 500,
    peer: { name: 'sentence-transformers', script: 'cosine.py' },
    compare: within(1e-4),
  }),
  neuralBenchmark({
    name: 'perplexity',
    description: 'perplexity of randomly edited news sentences',
    metric: 'ppl',
    model: 'openai-community/gpt2',
    size: 200,
    peer: { name: 'transformers', script: 'perplexity.py' },
    compare: within(1e-3, { relative: true }),
  }),
]
