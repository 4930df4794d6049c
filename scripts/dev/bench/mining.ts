import { open, stat } from 'node:fs/promises'
import path from 'node:path'
import { seededRandom } from '@/core/random'
import type { Article } from '@/inference/mining/article-filters'
import { collectSentences } from '@/inference/mining/collect-sentences'
import { miningOptions } from '@/inference/mining/options'
import type { Benchmark, Comparison } from './benchmark'

const options = miningOptions.parse({ filter: false })
const { model, threshold } = options

/** Each pair is one string. The peer's search is exact, so its pairs are the ones to find. */
function comparePairs(ours: string[], peer: string[]): Comparison {
  const wanted = new Set(peer)
  const found = ours.filter((pair) => wanted.has(pair)).length
  return {
    agree: found >= 0.99 * peer.length && found >= 0.99 * ours.length,
    summary: `${found} of the peer's ${peer.length} pairs, and ${ours.length - found} more`,
  }
}

export const miningBenchmark: Benchmark<
  { articles: Article[]; sentences: string[]; model: string; threshold: number },
  string[]
> = {
  name: 'mining',
  description: 'German articles to pairs; the peer, which cannot split or clean, starts from our sentences',
  size: 1274,
  unit: 'articles',
  peer: { name: 'sentence-transformers', script: 'mining.py' },
  target: 1.3,
  async input({ size, samples }) {
    const articles: Article[] = []
    for await (const article of samples.articles('de')) if (articles.push(article) === size) break
    const { sentences } = await collectSentences(() => articles, 'de', options)
    return { articles, sentences: sentences.map(({ text }) => text), model, threshold }
  },
  async load({ articles }) {
    const [{ mine }, { openModels }] = await Promise.all([
      import('@/inference/mining/mine'),
      import('@/inference/onnx/open-models'),
    ])
    const models = openModels({ device: 'cpu' })
    await (await models.embedder(model)).embed(['Ein Satz zum Aufwärmen.'])
    return async () =>
      (await mine(() => articles, { lang: 'de', options, models })).pairs.map(
        ({ source, output }) => `${source}\n${output}`,
      )
  },
  compare: comparePairs,
}

const DIMENSIONS = 384
const PER_TOPIC = 100
const BLOCK = 1000

/**
 * Vectors shaped like sentence embeddings: a few directions carry most of the variance, a topic's vectors have a
 * cosine of about 0.5, and one in ten is a changed copy of another, with a cosine from 0.87 to 1.
 */
async function writeVectors(file: string, count: number): Promise<void> {
  const random = seededRandom('vectors')
  const blend = (base: Float32Array, spread: number) => {
    const vector = base.map((value, at) => value + (spread * (random() + random() - 1) * 1.27) / Math.sqrt(at + 10))
    const length = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0))
    return vector.map((value) => value / length)
  }
  const topics = Array.from({ length: Math.ceil(count / PER_TOPIC) }, () => blend(new Float32Array(DIMENSIONS), 1))
  const pick = (from: Float32Array[]) => from[Math.floor(random() * from.length)]
  const originals: Float32Array[] = []
  const handle = await open(file, 'w')
  for (let start = 0; start < count; start += BLOCK) {
    const block = new Float32Array(Math.min(BLOCK, count - start) * DIMENSIONS)
    for (let at = 0; at < block.length; at += DIMENSIONS) {
      const isCopy = originals.length > 0 && random() < 0.1
      const vector = isCopy ? blend(pick(originals), 0.57 * random()) : blend(pick(topics), 1)
      if (!isCopy && random() < 0.1) originals.push(vector)
      block.set(vector, at)
    }
    await handle.writeFile(new Uint8Array(block.buffer))
  }
  await handle.close()
}

export const searchBenchmark: Benchmark<{ file: string; dimensions: number; threshold: number }, string[]> = {
  name: 'search',
  description: "mining's search step alone, on synthetic vectors of 384 numbers, against the peer's exact search",
  size: 200_000,
  unit: 'vectors',
  peer: { name: 'sentence-transformers', script: 'search.py' },
  target: 5,
  async input({ size, folder }) {
    const file = path.join(folder, 'vectors')
    await writeVectors(file, size)
    return { file, dimensions: DIMENSIONS, threshold }
  },
  async load({ file, dimensions }) {
    const { searchPairs } = await import('@/inference/mining/find-pairs')
    const data = new Float32Array((await stat(file)).size / 4)
    const handle = await open(file)
    const part = BLOCK * dimensions
    for (let at = 0; at < data.length; at += part) await handle.readv([data.subarray(at, at + part)])
    await handle.close()
    return async () =>
      (await searchPairs({ data, dimensions }, options)).map(({ first, second }) => `${first} ${second}`)
  },
  compare: comparePairs,
}
