import { describe, expect, it } from 'vitest'
import { analysisOptions } from '../ratings/analysis-options'
import { methodsParagraph } from '../reports/methods'
import { humanTable } from '../reports/system-tables'
import { binOf, binsOf } from '../stats/bins'
import { ratedTexts, textFilter } from './browse/rated-texts'
import { scaleResults } from './report'
import { nearly, ratingsOf, reportOf } from './testing/files'
import { simulate } from './testing/simulate'

const whole = simulate({ sources: 30, systems: [-1, 0, 1] }, 1)
const rescaled = (change, scoreOf) => ({
  ...whole,
  criteria: [{ ...whole.criteria[0], ...change }],
  ratings: { ...whole.ratings, score: whole.ratings.score.map(scoreOf) },
})
const before = reportOf(whole, { resamples: 30 }).criteria[0]

describe('ratings with decimals', () => {
  const report = reportOf(
    rescaled({ min: 0, max: 1, decimals: 1 }, (score) => score / 5),
    { resamples: 30 },
  )
  const [after] = report.criteria

  it('keep every coefficient that needs only distances or an order, with its interval', () => {
    for (const name of ['alpha-ordinal', 'alpha-interval', 'icc1', 'icc1k']) {
      expect(after.agreement[name], name).toEqual(nearly(before.agreement[name], 7))
    }
    expect(after.raterPairs.map(({ concordance }) => concordance)).toEqual(
      nearly(before.raterPairs.map(({ kappa }) => kappa.quadratic)),
    )
  })

  it('have none that needs categories, and no table or sentence leads with one', () => {
    const lacking = Object.values(after.agreement).filter(({ reason }) => /decimals/.test(reason))
    expect(lacking).toHaveLength(8)
    const results = scaleResults(report)
    expect(humanTable(results).footer.map(([name]) => name)).toEqual(['Krippendorff’s alpha (interval)', 'ICC(1,k)'])
    expect(methodsParagraph(results)).not.toMatch(/kappa/)
  })

  it('fall into round stretches, or onto half points', () => {
    const bins = (scale, ...score) => binsOf({ scale, decimals: true, score })
    expect(bins([1, 3], 1.5).map(([low]) => low)).toEqual([1, 1.5, 2, 2.5, 3])
    expect(bins([0, 1], 0.3)[2]).toEqual([0.2, 0.3])
    expect(bins([0.5, 23], 1.1).join(' ')).toBe('0.5,5.5 5.5,10.5 10.5,15.5 15.5,20.5 20.5,23')
    expect([0, 9.9, 10, 100].map((rating) => binOf(bins([0, 100], 0.1), rating))).toEqual([0, 0, 1, 9])
  })
})

describe('where lower is better', () => {
  const mirrored = rescaled({ lowerIsBetter: true }, (score) => 6 - score)
  const report = reportOf(mirrored, { resamples: 30 })
  const [after] = report.criteria

  it('mirrored ratings give the same order, ranks, wins and accuracy, and differences change their sign', () => {
    const standing = ({ systems, comparisons, correlations }) => [
      systems.map(({ system, rank, groups }) => [system, rank, groups]),
      comparisons.map(({ a, b, wins, losses, significant }) => [a, b, wins, losses, significant]),
      correlations.map(({ accuracy }) => accuracy.value),
    ]
    expect(standing(after)).toEqual(standing(before))
    expect(after.comparisons[0].difference).toBeCloseTo(-before.comparisons[0].difference, 9)
  })

  it('the lowest mean is bold, and the best texts are the lowest', () => {
    const { columns, rows, caption } = humanTable(scaleResults(report))
    expect(rows.map(([system, { bold }]) => `${system} ${bold}`)).toEqual(['S03 true', 'S02 false', 'S01 false'])
    expect([columns[1].header, caption]).toEqual(['Quality ↓', expect.stringContaining('lower is better')])
    const { items } = ratedTexts(mirrored, analysisOptions.parse({}), textFilter.parse({ sort: 'best' }))
    expect(items[0].criteria[0].mean).toBe(1)
  })
})

it('a metric that is always right gets no interval of zero width, and its direction decides between two systems', async () => {
  const lines = [1, 2, 3, 4, 5].flatMap((item) => [`${item},a,A,${item}`, `${item},b,A,${item + 1}`])
  const evaluation = await ratingsOf(['item,system,rater,score', ...lines])
  const values = Float64Array.from(evaluation.ratings.score, (score) => -score)
  const metrics = [{ name: 'errors', label: 'errors', more: 'lower', values }]
  const [byText, bySystem] = reportOf({ ...evaluation, metrics }, { resamples: 50 }).criteria[0].correlations
  expect(byText.accuracy).toEqual({ value: 1, ci: [expect.closeTo(0.478, 3), 1] })
  expect(bySystem.accuracy).toEqual({ value: 1, ci: null })
})
