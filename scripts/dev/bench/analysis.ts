import { existsSync } from 'node:fs'
import { ParaPanelError } from '@/core/error'
import type { Models } from '@/inference/models/models'
import type { Evaluation } from '@/lib/ratings/evaluation'
import { sharedPath } from '../testing/needs'
import { within, type Benchmark } from './benchmark'

interface Input extends Omit<Evaluation, 'ratings' | 'metrics'> {
  ratings: Record<'criterion' | 'rater' | 'unit' | 'score', number[]>
  metrics: { name: string; values: number[] }[]
}

const METRICS = ['self-bleu', 'self-chrf', 'self-ter', 'self-wer', 'rouge-1', 'rouge-2', 'rouge-l']

export const analysisBenchmark: Benchmark<Input, (number | null)[]> = {
  name: 'analysis',
  description:
    'intervals for 12 agreement coefficients, 25 system means and the correlations of 7 metrics, on each of the 4 criteria of Sulem et al. (2018); only ParaPanel also runs its tests, pairwise accuracy and cross-validation',
  size: 1000,
  unit: 'resamples',
  peer: { name: 'scikit-learn, krippendorff, SciPy', script: 'analysis.py' },
  target: 20,
  async input() {
    const file = sharedPath('data/ratings/sulem.csv.gz')
    if (!existsSync(file)) throw new ParaPanelError('invalid', `This benchmark needs the public ratings in ${file}.`)
    const { readRatings } = await import('@/lib/ratings/files/read-ratings')
    const { scoreUnits } = await import('@/lib/ratings/score-units')
    const evaluation = await readRatings(file)
    const metrics = await scoreUnits(
      evaluation,
      METRICS.map((name) => ({ name })),
      { lang: 'en', models: {} as Models },
    )
    const { criterion, rater, unit, score } = evaluation.ratings
    return {
      ...evaluation,
      ratings: { criterion: [...criterion], rater: [...rater], unit: [...unit], score: [...score] },
      metrics: metrics.map(({ name, values }) => ({ name, values: [...values] })),
    }
  },
  async load(input, { size }) {
    const { analyze } = await import('@/lib/analysis/analyze')
    const { scaleResults } = await import('@/lib/analysis/report')
    const { analysisOptions } = await import('@/lib/ratings/analysis-options')
    const [criterion, rater, unit] = (['criterion', 'rater', 'unit'] as const).map(
      (name) => new Int32Array(input.ratings[name]),
    )
    const evaluation: Evaluation = {
      ...input,
      ratings: { criterion, rater, unit, score: new Float64Array(input.ratings.score), detail: [] },
      metrics: input.metrics.map(({ name, values }) => ({ name, label: name, values: new Float64Array(values) })),
    }
    return async () =>
      scaleResults(analyze(evaluation, analysisOptions.parse({ resamples: size }))).criteria.flatMap(
        ({ agreement, systems, correlations }) => [
          ...Object.values(agreement).map(({ value }) => value),
          ...systems.toSorted((a, b) => (a.system < b.system ? -1 : 1)).map(({ mean }) => mean),
          ...correlations.flatMap(({ pearson, spearman, kendall }) => [pearson.value, spearman.value, kendall.value]),
        ],
      )
  },
  compare: within(1e-9),
  remark: async ({ size }) => (await import('./crowd')).crowdGrowth(size),
}
