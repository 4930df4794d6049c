import { seededRandom } from '@/core/random'
import type { TextPair } from '@/inference/metrics/metric'
import type { Models } from '@/inference/models/models'
import { within, type Benchmark } from './benchmark'

type LexicalBenchmark = Benchmark<TextPair[], (number | null)[]>

/** Every pair's scores, by the path that `parapanel score` takes. */
const scoreWith =
  (...names: string[]): LexicalBenchmark['load'] =>
  async (pairs) => {
    const { openScoring } = await import('@/inference/metrics/score-pairs')
    const requests = names.map((name) => ({ name }))
    const scoring = await openScoring(requests, { lang: 'en', models: {} as Models })
    return async () => {
      const values: (number | null)[] = []
      for (let start = 0; start < pairs.length; start += 512) {
        for (const { scores } of await scoring.score(pairs.slice(start, start + 512)))
          values.push(...Object.values(scores))
      }
      return values
    }
  }

export const terBenchmark: LexicalBenchmark = {
  name: 'ter',
  description: 'self-TER of five-sentence news documents against their sentences in a random order',
  size: 100,
  unit: 'documents',
  peer: { name: 'sacreBLEU', script: 'ter.py' },
  target: 100,
  async input({ size, samples }) {
    const random = seededRandom('order')
    return (await samples.documents(size)).map((sentences) => ({
      source: sentences.join(' '),
      output: sentences
        .map((sentence) => ({ sentence, place: random() }))
        .sort((a, b) => a.place - b.place)
        .map(({ sentence }) => sentence)
        .join(' '),
    }))
  },
  load: scoreWith('self-ter'),
  compare: within(1e-9),
}

export const lexicalBenchmark: LexicalBenchmark = {
  name: 'lexical',
  description: 'BLEU, chrF, WER and ROUGE-1, -2 and -L of news sentences against randomly edited copies',
  size: 20_000,
  unit: 'pairs',
  peer: { name: 'sacreBLEU, jiwer, rouge-score', script: 'lexical.py' },
  target: 5,
  input: ({ size, samples }) => samples.pairs(size),
  load: scoreWith('self-bleu', 'self-chrf', 'self-wer', 'rouge-1', 'rouge-2', 'rouge-l'),
  compare: within(1e-9),
}

const SYSTEMS = 4
const REFERENCES = 10

export const referencesBenchmark: Benchmark<(TextPair & { system: string })[], (number | null)[]> = {
  name: 'references',
  description: 'corpus BLEU and chrF of four systems on ten references, all randomly edited copies of news sentences',
  size: 2000,
  unit: 'sources',
  peer: { name: 'sacreBLEU', script: 'references.py' },
  target: 5,
  async input({ size, samples }) {
    const versions: TextPair[][] = []
    for (let version = 0; version < SYSTEMS + REFERENCES; version++)
      versions.push(await samples.pairs(size, 'en', `version ${version}`))
    const references = (at: number) => versions.slice(SYSTEMS).map((pairs) => pairs[at].output)
    return versions
      .slice(0, SYSTEMS)
      .flatMap((pairs, system) =>
        pairs.map((pair, at) => ({ ...pair, system: `s${system}`, references: references(at) })),
      )
  },
  async load(pairs) {
    const { openScoring } = await import('@/inference/metrics/score-pairs')
    const scoring = await openScoring([{ name: 'bleu' }, { name: 'chrf' }], { lang: 'en', models: {} as Models })
    return async () => {
      for (let start = 0; start < pairs.length; start += 512) await scoring.score(pairs.slice(start, start + 512))
      return scoring.systems().flatMap(({ scores }) => Object.values(scores))
    }
  },
  compare: within(1e-9),
}
