import fc from 'fast-check'
import { shuffle } from 'simple-statistics'
import { describe, expect, it } from 'vitest'
import { seededRandom } from '@/core/random'
import { upload } from '../formats/testing/uploads'
import { readScores } from '../ratings/files/read-scores'
import type { Replacement } from './report'
import { nearly, ratingsOf, reportOf } from './testing/files'
import { simulate } from './testing/simulate'

const HEADER = 'item,system,rater,criterion,score'
const cell = fc.option(fc.integer({ min: 1, max: 5 }), { freq: 3 })

describe('analyze', () => {
  it('is not changed by the order of rows or the names of raters, and never gives NaN', async () => {
    const anyRatings = fc
      .array(cell, { minLength: 1, maxLength: 12 * 3 * 4 * 2, size: 'max' })
      .filter((cells) => cells.some(Boolean))
    const property = fc.asyncProperty(
      anyRatings,
      fc.nat(),
      fc.constantFrom('none', 'unit', 'z'),
      async (cells, seed, normalize) => {
        const analysed = async (names: string[], order: (rows: string[]) => string[]) => {
          const rows = cells.map((score, at) =>
            [Math.floor(at / 24), `S${at % 3}`, names[at % 4], `c${Math.floor(at / 12) % 2}`, score].join(','),
          )
          const evaluation = await ratingsOf([HEADER, ...order(rows)])
          const scores = Array.from(
            { length: 36 },
            (_, at) => `${Math.floor(at / 3)},S${at % 3},${(at * 7) % 11},${(at * 5) % 13}`,
          )
          evaluation.metrics = (
            await readScores(upload('scores.csv', ['item,system,a,b', ...order(scores)].join('\n')), evaluation)
          ).metrics
          return reportOf(evaluation, { resamples: 40, normalize }).criteria.map(({ raters, raterPairs, ...rest }) => ({
            ...rest,
            raters: Object.fromEntries(raters.map(({ rater, ...own }) => [names.indexOf(rater), own])),
            raterPairs: Object.fromEntries(
              raterPairs.map(({ a, b, ...own }) => [[names.indexOf(a), names.indexOf(b)].sort(), own]),
            ),
          }))
        }
        const random = seededRandom(seed)
        const plain = await analysed(['a', 'b', 'c', 'd'], (rows) => rows)
        expect(
          await analysed(shuffle(['Zoë', '10', '9', 'constructor'], random), (rows) => shuffle(rows, random)),
        ).toEqual(nearly(plain, 7))
        JSON.stringify(
          plain,
          (key, value) => (typeof value === 'number' && expect(Number.isFinite(value), key).toBe(true), value),
        )
      },
    )
    await fc.assert(property, { seed: 1, numRuns: 40 })
  })

  it('takes the mean over texts, however many ratings each has', async () => {
    const evaluation = await ratingsOf(['item,rater,score', '1,a,5', '1,b,5', '1,c,5', '2,a,1'])
    expect(reportOf(evaluation).criteria[0].systems).toMatchObject([
      { system: 'system', mean: 3, n: 2, counts: [1, 0, 0, 0, 3] },
    ])
    expect(reportOf(evaluation, { normalize: 'unit' }).criteria[0].systems[0].mean).toBe(0.5)
  })

  it('takes leniency out with z-scores, but not out of the categorical coefficients', async () => {
    const evaluation = await ratingsOf([
      'item,system,rater,score',
      ...[1, 2, 3].flatMap((score) => [`1,S${score},a,${score}`, `1,S${score},b,${2 * score + 3}`]),
    ])
    const [[raw], [z]] = [reportOf(evaluation).criteria, reportOf(evaluation, { normalize: 'z' }).criteria]
    expect(z.systems.map(({ mean }) => mean)).toEqual(nearly([Math.sqrt(1.5), 0, -Math.sqrt(1.5)]))
    expect([z.agreement['alpha-interval'].value, z.agreement.icc1.value]).toEqual(nearly([1, 1]))
    for (const name of ['cohen-quadratic', 'fleiss', 'alpha-ordinal', 'gwet-ac2'] as const)
      expect(z.agreement[name]).toEqual(raw.agreement[name])
  })

  it('counts a shared judgement for both means and once for agreement, only where a pair says so', async () => {
    const rows = [
      '1,A,p,a,5',
      '1,A,p,b,4',
      '1,B,p,a,5',
      '1,B,p,b,4',
      '2,A,q,a,1',
      '2,A,q,b,1',
      '2,B,r,a,3',
      '2,B,r,b,2',
    ].map((row) => `${row},same text`)
    const [shared] = reportOf(await ratingsOf(['item,system,pair,rater,score,output', ...rows])).criteria
    const [apart] = reportOf(await ratingsOf(['item,system,note,rater,score,output', ...rows])).criteria
    expect(shared.systems).toEqual(apart.systems)
    expect([shared.agreement.percent, apart.agreement.percent]).toMatchObject([
      { value: 1 / 3, n: 3 },
      { value: 1 / 4, n: 4 },
    ])
  })

  it('gives results with and without excluded raters, and says who they are', async () => {
    const evaluation = await ratingsOf([
      'item,rater,score,rater_excluded',
      '1,a,5,',
      '1,b,2,too fast',
      '2,a,4,',
      '2,b,1,too fast',
    ])
    const report = reportOf(evaluation)
    expect([report.criteria[0].systems[0].mean, report.withExcluded?.[0].systems[0].mean]).toEqual([4.5, 3])
    expect(report.notices).toContainEqual({
      kind: 'excluded',
      text: expect.stringContaining('b (2 ratings; reason: too fast)'),
    })
    expect(reportOf(evaluation, { excluded: 'include' }).criteria[0].agreement).toEqual(
      report.withExcluded?.[0].agreement,
    )
  })

  it('gives agreement no interval when only one of many sources was rated twice', async () => {
    const once = Array.from({ length: 100 }, (_, item) => `${item},a,${1 + (item % 5)}`)
    const { criteria, notices } = reportOf(await ratingsOf(['item,rater,score', ...once, '0,b,1']), { resamples: 100 })
    expect(criteria[0].agreement.fleiss).toEqual({ value: 1, ci: null, n: 1 })
    expect(notices[0].text).toContain('Few sources have a text with two ratings (1 for score)')
  })

  it('ranks and groups systems by their significant differences', () => {
    const { systems } = reportOf(simulate({ sources: 60, systems: [0, 0, -1.5] }, 1)).criteria[0]
    expect(systems.map(({ rank, groups }) => [rank, groups])).toEqual([
      [[1, 2], ['a']],
      [[1, 2], ['a']],
      [[3, 3], ['b']],
    ])
  })

  it('lets metrics replace a rater when they know the ratings, and not when they are noise', () => {
    const evaluation = simulate({ sources: 60, systems: [0, 0, 0] }, 1)
    const replacement = () => reportOf(evaluation, { resamples: 200 }).criteria[0].replacement as Replacement
    const random = seededRandom('noise')
    evaluation.metrics = Array.from({ length: 20 }, (_, at) => ({
      name: `m${at}`,
      label: '',
      values: evaluation.metrics[0].values.map(random),
    }))
    // Fitted and judged on the same texts, twenty columns of noise would reach about 0.33.
    expect(replacement().combination.value).toBeLessThan(0.15)
    expect(replacement().verdict).toBe('rater-better')

    evaluation.metrics.length = 1
    evaluation.ratings.unit.forEach(
      (unit, row) => (evaluation.metrics[0].values[unit] -= evaluation.ratings.score[row]),
    )
    expect(replacement().verdict).toBe('metrics-better')
  })
})
