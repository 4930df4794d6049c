import { describe, expect, it } from 'vitest'
import { altTest } from './alt-test'
import { benjaminiYekutieli } from './benjamini-yekutieli'
import { clusteredMean, contrast } from './contrast'

const repeated = (times, judge, answers) =>
  Array.from({ length: times }, () => ({ judge, answers, raters: [...answers.keys()] }))

describe('the alt-test', () => {
  // On (1, 2, 4) a judge's 2 is nearer to the others than the first and the third rater, and ties with the second.
  const cases = [...repeated(30, 2, [1, 2, 4]), ...repeated(10, 5, [1, 2, 4])]

  it('has SciPy’s one-sided t-tests on the rater’s wins less the judge’s', () => {
    const { raters, winningRate, advantage, passes } = altTest(cases, 'distance', 0.2)
    expect(raters.map(({ advantage }) => advantage)).toEqual([1, 0.75, 0.75])
    expect(raters.map(({ p }) => p)).toEqual(
      [8.6122562996e-17, 0.76242873758, 5.3851769362e-6].map((p) => expect.closeTo(p, 10)),
    )
    expect({ winningRate, advantage, passes }).toEqual({ winningRate: 2 / 3, advantage: 2.5 / 3, passes: true })
  })

  it('counts labels as right or wrong, however near their numbers are', () => {
    const { raters, passes } = altTest(repeated(30, 2, [1, 1, 7]), 'match', 0.2)
    expect(raters.map(({ advantage, beaten }) => [advantage, beaten])).toEqual([
      [0, false],
      [0, false],
      [1, true],
    ])
    expect(passes).toBe(false)
  })

  it('says why it cannot be run', () => {
    expect(altTest(repeated(40, 2, [1]), 'match', 0.2).reason).toMatch(/has two raters/)
    expect(altTest(repeated(29, 2, [1, 2]), 'match', 0.2).reason).toMatch(/30 texts .* busiest has 29/)
  })

  it('steps up from the largest p, with the harmonic sum', () => {
    // For three tests the bars are 0.0091, 0.0182 and 0.0273.
    expect(benjaminiYekutieli([0.018, 0.03, 0.01], 0.05)).toEqual([true, false, true])
    expect(benjaminiYekutieli([0.019, 0.03, 0.01], 0.05)).toEqual([false, false, false])
  })
})

it('a contrast of two means on the same sources is the paired t-test', () => {
  const meanOf = (values) => clusteredMean(values.map((value, source) => ({ source, value })))
  const { value, p } = contrast(meanOf([3, 5, 4, 6]), meanOf([1, 4, 4, 3]))
  expect([value, p]).toEqual([1.5, expect.closeTo(0.10272807886, 10)])
})
