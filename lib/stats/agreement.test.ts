import { describe, expect, it } from 'vitest'
import { seededRandom } from '@/core/random'
import { agreement } from './agreement'
import { bootstrap } from './bootstrap'
import { meanCohenKappa } from './mean-cohen-kappa'
import type { Scale } from './panel'
import { panelOfRows } from './panel-of-rows'
import { raterAgreement } from './rater-agreement'
import { raterPairs } from './rater-pairs'

type Row = (number | null)[]

/** A row per unit and a column per rater. */
const panelOf = (units: Row[], scale: Scale = [1, 5]) =>
  panelOfRows(
    units.flatMap((scores, unit) =>
      scores.flatMap((score, rater) => (score === null ? [] : { unit: `u${unit}`, rater: `r${rater}`, score })),
    ),
    scale,
  ).panel
const agreementOf = (units: Row[], scale?: Scale) =>
  agreement(panelOf(units, scale), { resamples: 0, random: () => Math.random })
const pairs = (a: number[], b: number[]) => a.map((score, unit) => [score, b[unit]])

describe('agreement', () => {
  it('says why kappa and alpha are undefined when every rating is 4', () => {
    const results = agreementOf([
      [4, 4, 4],
      [4, 4, 4],
    ])
    for (const name of [
      'cohen',
      'cohen-linear',
      'fleiss',
      'alpha-nominal',
      'alpha-ordinal',
      'alpha-interval',
      'icc1',
      'icc1k',
    ] as const) {
      expect(results[name]).toMatchObject({ value: null, reason: 'every rating was 4' })
    }
    expect([results.percent.value, results['gwet-ac1'].value]).toEqual([1, 1])
  })

  it('keeps the distance of points that nobody used', () => {
    const results = agreementOf(pairs([1, 2, 5, 5, 2, 1], [2, 2, 5, 2, 1, 1]))
    expect(results['cohen-quadratic'].value).toBeCloseTo(56 / 89, 12)
    expect(results['cohen-linear'].value).toBeCloseTo(14 / 29, 12)
  })

  it('leaves a lone rating out of alpha', () => {
    expect(agreementOf([[3, 3], [5]])['alpha-ordinal']).toEqual({
      value: null,
      reason: 'every rating of a text with two or more raters was 3',
      n: 1,
    })
  })

  it('weighs units with unequal numbers of raters', () => {
    const results = agreementOf([
      [1, 1, 1],
      [2, 2, 2, 2],
      [1, 1, 2],
    ])
    expect(results['alpha-nominal'].value).toBeCloseTo(0.64, 12)
    expect(results.fleiss.value).toBeCloseTo(0.55, 12)
  })

  it('is 1 throughout when three of six raters agree on each unit, in any order', () => {
    const units = Array.from({ length: 12 }, (_, unit) =>
      [0, 1, 2, 3, 4, 5].map((rater) => ((rater + unit) % 6 < 3 ? 1 + (unit % 5) : null)),
    )
    for (const order of [units, units.toReversed()]) {
      for (const { value } of Object.values(agreementOf(order))) expect(value).toBeCloseTo(1, 12)
    }
  })

  it('is undefined throughout when no text has two raters, or there are no ratings', () => {
    for (const units of [
      [
        [1, null],
        [null, 2],
      ],
      [],
    ]) {
      for (const result of Object.values(agreementOf(units))) {
        expect(result).toEqual({ value: null, reason: 'no text was rated by two raters', n: 0 })
      }
    }
  })

  it('leaves a pair of raters without a kappa out of the average', () => {
    const varying = pairs([1, 2, 3], [1, 2, 2])
    const constant = [
      [null, null, 4, 4],
      [null, null, 4, 4],
    ]
    expect(agreementOf([...varying, ...constant]).cohen.value).toBeCloseTo(agreementOf(varying).cohen.value!, 12)
  })

  it('does not depend on where the scale lies', () => {
    const units = pairs([1, 2, 5, 5, 2, 1], [2, 2, 5, 2, 1, 1])
    const far = agreementOf(
      units.map((scores) => scores.map((score) => score + 1e8)),
      [1e8 + 1, 1e8 + 5],
    )
    for (const [name, { value }] of Object.entries(agreementOf(units)))
      expect(far[name as 'cohen'].value).toBeCloseTo(value!, 9)
  })
})

describe("Cohen's kappa in a crowd", () => {
  function crowd(raters: number) {
    const random = seededRandom('crowd')
    const panel = panelOf(
      Array.from({ length: 12 }, (_, unit) =>
        Array.from({ length: raters }, () => 1 + (unit % 3) + Math.floor(3 * random())),
      ),
    )
    const resampling = { resamples: 40, random: () => seededRandom('resamples') }
    const pairs = raterPairs(panel)!
    const [ofAllPairs] = bootstrap(12, { ...resampling, caution: 'jackknife-spread' }, meanCohenKappa(pairs))
    let visits = 0
    const firstRow = new Proxy(pairs.firstRow, { get: (rows, pair) => (visits++, Reflect.get(rows, pair)) })
    return { ofAllPairs, found: agreement(panel, resampling, { ...pairs, firstRow }).cohen, visits }
  }

  it('keeps its value and nearly its interval, at a cost that grows like the ratings', () => {
    const [hundred, twoHundred] = [crowd(100), crowd(200)]
    expect(hundred.found).toMatchObject(hundred.ofAllPairs)
    expect(twoHundred.found.value).toBe(twoHundred.ofAllPairs.value)
    expect(twoHundred.found).toMatchObject({ ci: twoHundred.ofAllPairs.ci.map((end) => expect.closeTo(end, 2)) })
    expect(twoHundred.visits / hundred.visits).toBeLessThan(2.2)
  })
})

describe('raterAgreement', () => {
  it('tells a lenient rater from a contrary one', () => {
    const [steady, , lenient] = raterAgreement(panelOf([1, 2, 3, 4].map((score) => [score, score, score + 1])))
    expect(lenient).toMatchObject({ ratings: 4, mean: 3.5, bias: { value: 1, ci: [1, 1] }, correlation: { value: 1 } })
    expect(steady.bias.value).toBe(-0.5)
    const [, , contrary] = raterAgreement(panelOf([1, 2, 4, 5].map((score) => [score, score, 6 - score])))
    expect([contrary.bias.value, contrary.correlation.value, contrary.kappa.value]).toEqual([0, -1, -1])
  })
})
