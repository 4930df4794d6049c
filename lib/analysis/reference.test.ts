import { readFileSync } from 'node:fs'
import path from 'node:path'
import { describe, expect, it } from 'vitest'
import type { Models } from '@/inference/models/models'
import { lacks, sharedPath } from '@/scripts/dev/testing/needs'
import { readRatings, type RatingOptions } from '../ratings/files/read-ratings'
import { readScores } from '../ratings/files/read-scores'
import { scoreUnits } from '../ratings/score-units'
import type { Scale } from '../stats/panel'
import { nearly, reportOf } from './testing/files'

type Reference = Record<
  string,
  { scale: Scale; agreement: Record<string, number>; 'system-means': Record<string, number> }
>

const reference = (name: string) => JSON.parse(readFileSync(sharedPath('reference', name), 'utf8'))
const read = (file: string, options?: RatingOptions) => readRatings(sharedPath('data/ratings', file), options)

describe('simulated ratings, against scikit-learn, statsmodels, SciPy, krippendorff and irrCAC', async () => {
  const fixture = (name: string) => path.join(import.meta.dirname, 'fixtures', name)
  const expected: Reference = JSON.parse(readFileSync(fixture('statistics.json'), 'utf8'))
  const scales = new Map(Object.entries(expected).map(([name, { scale }]) => [name, scale]))
  const evaluation = await readRatings(fixture('ratings.csv'), { scales })
  evaluation.metrics = (await readScores(fixture('scores.csv'), evaluation)).metrics

  it.each(Object.keys(expected))('the criterion “%s” has their agreement, means, tests and correlations', (name) => {
    const found = reportOf(evaluation).criteria.find(({ criterion }) => criterion === name)!
    expect({
      scale: found.scale,
      agreement: Object.fromEntries(Object.entries(found.agreement).map(([name, { value }]) => [name, value])),
      means: Object.fromEntries(found.systems.map(({ system, mean }) => [system, mean])),
      comparisons: found.comparisons.map(({ a, b, p, pHolm, ci }) => ({ a, b, p, pHolm, ci })),
      correlations: Object.fromEntries(
        found.correlations.map(({ level, pearson, spearman, kendall }) => [
          level,
          { pearson: pearson.value, spearman: spearman.value, kendall: kendall.value },
        ]),
      ),
    }).toEqual(nearly(expected[name], 7))
  })
})

describe.skipIf(await lacks('shared'))('public ratings', () => {
  it.each(['simplikert.csv', 'reprohum.csv', 'sulem.csv.gz'])(
    '%s has the reference agreement and means',
    async (file) => {
      const expected: Reference = reference('agreement.json')[file]
      const scales = new Map(Object.entries(expected).map(([name, { scale }]) => [name, scale]))
      const found = reportOf(await read(file, { scales })).criteria.map(({ criterion, scale, agreement, systems }) => [
        criterion,
        {
          scale,
          agreement: Object.fromEntries(Object.entries(agreement).map(([name, { value }]) => [name, value])),
          'system-means': Object.fromEntries(systems.map(({ system, mean }) => [system, mean])),
        },
      ])
      expect(Object.fromEntries(found)).toEqual(nearly(expected, 5))
    },
  )

  it('gives the figures that the authors published', async () => {
    const [definitions] = reportOf(await read('reprohum.csv')).criteria
    const structural = reportOf(await read('sulem.csv.gz')).criteria.find(
      ({ criterion }) => criterion === 'structural_simplicity',
    )!
    const figures = [definitions.agreement['alpha-ordinal'], structural.agreement.icc1, structural.agreement.icc1k]
    expect(figures.map(({ value }) => value?.toFixed(3))).toEqual(['0.549', '0.465', '0.723'])
  })

  it('has the reference correlations', async () => {
    const expected = reference('correlation.json')['simplikert.csv'].adequacy
    const evaluation = await read('simplikert.csv')
    const requests = Object.keys(expected).map((name) => ({ name }))
    evaluation.metrics = await scoreUnits(evaluation, requests, { lang: 'en', models: {} as Models })
    const found = reportOf(evaluation)
      .criteria[0].correlations.filter(({ level }) => level === 'output')
      .map(({ metric, n, pearson, spearman, kendall }) => [
        metric,
        { n, pearson: pearson.value, spearman: spearman.value, kendall: kendall.value },
      ])
    expect(Object.fromEntries(found)).toEqual(nearly(expected, 5))
  })

  it('reads MTurk’s wide file to the same results, intervals included', async () => {
    const results = async (file: string, options?: RatingOptions) =>
      reportOf(await read(file, options), { resamples: 50 }).criteria
    const long = await results('simplikert.csv')
    expect(await results('simplikert-as-published.csv')).toEqual(nearly(long))
    expect(await results('simplikert-as-published.csv', { criteria: ['adequacy', 'fluency', 'simplicity'] })).toEqual(
      nearly(long),
    )
  })

  it('names the rule for repeated ratings, and tests only some of 951 systems', async () => {
    const { notices, sample, criteria } = reportOf(await read('parabank.csv.gz', { repeated: 'first' }))
    expect(sample).toMatchObject({ systems: 951, raters: 44, ratings: 46_027 - 3128 })
    expect(notices.map(({ text }) => text).join(' ')).toMatch(
      /only the 50 .*\(3,128\) were resolved by the rule “first”/,
    )
    expect(criteria[1]).toMatchObject({ lead: 'alpha-interval', comparisons: { length: 1225 }, bins: { length: 10 } })
  })
})
