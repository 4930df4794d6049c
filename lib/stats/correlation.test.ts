import fc from 'fast-check'
import { sampleCorrelation, sampleRankCorrelation } from 'simple-statistics'
import { describe, expect, it } from 'vitest'
import { seededRandom } from '@/core/random'
import { compareCorrelations } from './compare-correlations'
import { crossValidate } from './cross-validate'
import { eachOnce } from './estimate'
import { kendall } from './kendall'
import { pairedSample } from './paired-sample'
import { pairwiseAccuracy, type PairwiseAccuracy } from './pairwise-accuracy'
import { pearson } from './pearson'
import { shareInOrder } from './share-in-order'
import { spearman } from './spearman'
import { standardize } from './standardize'

const rows = fc.array(
  fc.record({ x: fc.integer({ min: 0, max: 8 }), y: fc.integer({ min: 1, max: 5 }), weight: fc.nat(3) }),
  { minLength: 3, maxLength: 25 },
)

function tauByPairs(x: number[], y: number[]): number {
  const signs = x.flatMap((_, i) => x.slice(0, i).map((__, j) => [Math.sign(x[i] - x[j]), Math.sign(y[i] - y[j])]))
  const total = (term: (pair: number[]) => number) => signs.reduce((sum, pair) => sum + term(pair), 0)
  return total(([a, b]) => a * b) / Math.sqrt(total(([a]) => a * a) * total(([, b]) => b * b))
}

describe('correlations', () => {
  it('match SciPy on tied values', () => {
    const sample = pairedSample([1, 2, 2, 3, 5, 8, 8, 9], [1, 3, 2, 2, 4, 4, 5, 3], [...Array(8).keys()])
    expect([pearson, spearman, kendall].map((statistic) => statistic(sample, eachOnce(8)))).toEqual(
      [0.7510676161988108, 0.7178049194865025, 0.5883484054145521].map((value) => expect.closeTo(value, 12)),
    )
  })

  it('under weights equal those of the rows written out as often', () => {
    const property = fc.property(rows, (data) => {
      const repeated = data.flatMap((row) => Array<typeof row>(row.weight).fill(row))
      const [x, y] = [repeated.map(({ x }) => x), repeated.map(({ y }) => y)]
      const sample = pairedSample(
        data.map(({ x }) => x),
        data.map(({ y }) => y),
        [...data.keys()],
      )
      const results = [pearson, spearman, kendall].map((statistic) =>
        statistic(
          sample,
          Float64Array.from(data, ({ weight }) => weight),
        ),
      )
      const defined = x.length > 2 && new Set(x).size > 1 && new Set(y).size > 1
      expect(results).toEqual(
        [sampleCorrelation, sampleRankCorrelation, tauByPairs].map((plain) =>
          defined ? expect.closeTo(plain(x, y), 9) : { reason: expect.any(String) },
        ),
      )
    })
    fc.assert(property, { seed: 1, numRuns: 200 })
  })

  it('tie values that differ only by rounding', () => {
    const sample = pairedSample([0.1 + 0.2, 0.3, 0.3], [1, 2, 3], [0, 1, 2])
    for (const statistic of [pearson, spearman, kendall])
      expect(statistic(sample, eachOnce(3))).toEqual({ reason: 'the score never varies' })
  })
})

describe('pairwiseAccuracy', () => {
  it('finds the best of all tie thresholds', () => {
    const property = fc.property(rows, (data) => {
      const [x, y] = [data.map(({ x }) => x), data.map(({ y }) => y)]
      const accuracy = pairwiseAccuracy(x, y, [...data.keys()], seededRandom(1)) as PairwiseAccuracy
      const best = Math.max(...[...Array(9).keys()].map((threshold) => shareInOrder(x, y, threshold)))
      expect(accuracy.calibration).toMatchObject({ within: 'all', pairs: (x.length * (x.length - 1)) / 2 })
      expect(accuracy.under(eachOnce(x.length))).toBeCloseTo(best, 12)
    })
    fc.assert(property, { seed: 1 })
  })

  it('compares the outputs of one source only, where sources have several', () => {
    const accuracy = pairwiseAccuracy(
      [1, 2, 11, 11.5, 21, 23],
      [4, 5, 3, 3, 2, 1],
      [0, 0, 1, 1, 2, 2],
      seededRandom(1),
    ) as PairwiseAccuracy
    expect(accuracy.calibration).toEqual({ within: 'source', threshold: 0.5, pairs: 3, tied: 1 / 3 })
    expect(accuracy.under(eachOnce(3))).toBeCloseTo(2 / 3, 12)
  })
})

describe('compareCorrelations', () => {
  const random = seededRandom('metrics')
  const human = Float64Array.from({ length: 150 }, random)
  const noisy = (noise: number) => human.map((value) => value + noise * random())
  const compare = (a: Float64Array, b: Float64Array) =>
    compareCorrelations({ a, b, human, source: [...human.keys()] }, 999, seededRandom(1))

  it('finds the stronger metric, whichever way and in whatever unit it runs', () => {
    const [good, poor] = [noisy(0.3), noisy(3)]
    const difference = sampleCorrelation([...good], [...human]) - sampleCorrelation([...poor], [...human])
    expect(
      compare(
        good.map((value) => -100 * value),
        poor,
      ),
    ).toEqual({ difference: expect.closeTo(difference, 9), p: 0.001 })
  })

  it('finds no difference between a metric and its copy', () => {
    const scores = noisy(1)
    expect(
      compare(
        scores,
        scores.map((value) => 7 - value),
      ),
    ).toMatchObject({ p: 1 })
  })
})

describe('crossValidate', () => {
  it('matches scikit-learn’s ridge, and predicts each fold from the others', () => {
    const [a, b, target] = [
      [1, 2, 3, 4, 5, 6],
      [2, 1, 4, 3, 7, 5],
      [1, 2, 2, 4, 5, 4],
    ].map((values) => standardize(new Float64Array(values))!)
    const { coefficients, predictions } = crossValidate([a, b], target, [0, 1, 2, 0, 1, 2], 3)
    expect([...coefficients, predictions[0], predictions[3]]).toEqual(
      [0.50482255, 0.2828871, -0.76210284, -0.02949418].map((value) => expect.closeTo(value, 7)),
    )
  })
})
