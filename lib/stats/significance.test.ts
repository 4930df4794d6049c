import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { seededRandom } from '@/core/random'
import { bootstrap } from './bootstrap'
import { compareMeans } from './compare-means'
import { detectableDifference } from './detectable-difference'
import { holm } from './holm'
import { rankGroups } from './rank-groups'
import { studentQuantile, studentTwoSided } from './student'

const close = (values: number[], digits = 9) => values.map((value) => expect.closeTo(value, digits))
const bySource = (values: number[], first = 0) => new Map(values.map((value, at) => [first + at, value]))

describe('Student’s t', () => {
  it.each([
    [2, 5, 0.10193947882985835],
    [0.3, 1, 0.8144528418445154],
    [10, 69, 4.666186221434682e-15],
    [3.1, 12.5, 0.008800002652218737],
  ])('has SciPy’s tail beyond %f with %f degrees of freedom', (t, df, p) =>
    expect(studentTwoSided(t, df) / p).toBeCloseTo(1, 9),
  )

  it('has SciPy’s quantiles', () => {
    expect([1, 9, 99].map((df) => studentQuantile(0.975, df))).toEqual(close([12.70620474, 2.26215716, 1.98421695], 7))
  })
})

describe('compareMeans', () => {
  const [a, b] = [
    [4, 3.5, 5, 2, 4.5, 3],
    [3, 3.5, 4, 2.5, 3, 2],
  ]

  it('matches SciPy’s paired test', () => {
    expect(compareMeans(bySource(a), bySource(b))).toMatchObject({
      test: 'paired',
      p: expect.closeTo(0.0822151831, 9),
      ci: close([-0.1233197838, 1.4566531172]),
      wins: 4,
      ties: 1,
      losses: 1,
    })
  })

  it('matches SciPy’s Welch test when the sources differ', () => {
    expect(compareMeans(bySource(a), bySource(b.slice(0, 4), 100))).toMatchObject({
      test: 'unpaired',
      sources: { a: 6, b: 4, shared: 0 },
      p: expect.closeTo(0.4677118595, 9),
      ci: close([-0.8440975696, 1.6774309029]),
    })
  })

  it('does not blame a system for hard sources that only it was rated on', () => {
    expect(compareMeans(bySource(a), bySource([...a, ...Array(30).fill(1)]))).toMatchObject({
      test: 'paired',
      difference: 0,
      p: 1,
    })
  })

  it('does not take three equal differences for certainty', () => {
    expect(compareMeans(bySource([2, 3, 4]), bySource([1, 2, 3]))).toMatchObject({
      difference: 1,
      p: 0.25,
      effect: null,
    })
  })
})

it('corrects p-values by Holm’s steps, in the order given', () => {
  expect(holm([0.04, 0.01, 0.03, 0.005, 0.9])).toEqual(close([0.09, 0.04, 0.09, 0.025, 0.9]))
})

it('puts two systems in one group exactly when they do not differ', () => {
  const property = fc.property(fc.array(fc.boolean(), { minLength: 49, maxLength: 49 }), (coins) => {
    const differ = (a: number, b: number) => a !== b && coins[7 * Math.min(a, b) + Math.max(a, b)]
    const groups = rankGroups(7, differ)
    return groups.every((own, a) =>
      groups.every((other, b) => own.some((group) => other.includes(group)) !== differ(a, b)),
    )
  })
  fc.assert(property, { seed: 1 })
})

it('plans as statsmodels’ power analysis does', () => {
  // Differences with a standard deviation of 1, and three tests.
  expect(
    detectableDifference({ outputs: 0.25, noise: 0.75 }, { sources: 100, ratersPerItem: 3, systems: 3 }),
  ).toBeCloseTo(0.3283, 3)
})

describe('bootstrap', () => {
  const values = [0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 7, 9, 12, 20].flatMap((value) => [
    value,
    value,
    value,
  ])
  const meanUnder = (weights: Float64Array) => [
    values.reduce((sum, value, at) => sum + value * weights[at], 0) / weights.reduce((sum, weight) => sum + weight),
  ]
  const resampling = (resamples: number, seed = 1) => ({ resamples, random: () => seededRandom(seed) })

  it('matches SciPy’s BCa interval of a skewed mean, at the widened level', () => {
    expect(bootstrap(60, resampling(20_000), meanUnder)).toEqual([{ value: 3.65, ci: close([2.583, 5.233], 1) }])
  })

  it('depends on its seed alone', () => {
    expect(bootstrap(60, resampling(200), meanUnder)).toEqual(bootstrap(60, resampling(200), meanUnder))
    expect(bootstrap(60, resampling(200), meanUnder)).not.toEqual(bootstrap(60, resampling(200, 2), meanUnder))
  })

  it('gives no interval for one source', () => {
    expect(bootstrap(1, resampling(200), () => [3])).toEqual([{ value: 3, ci: null }])
  })
})
