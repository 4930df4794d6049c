import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { lacks, sharedPath } from '@/scripts/dev/testing/needs'
import { analysisOptions } from '../../ratings/analysis-options'
import { readRatings } from '../../ratings/files/read-ratings'
import { readScores } from '../../ratings/files/read-scores'
import { sliceTables } from '../../reports/slice-tables'
import { plainStyle, writeCell } from '../../reports/table'
import { ratedTexts, textFilter } from '../browse/rated-texts'
import { scaleResults } from '../report'
import { nearly, ratingsOf, reportOf } from '../testing/files'
import { simulate } from '../testing/simulate'

const meansOf = ({ systems }) => Object.fromEntries(systems.map(({ system, mean }) => [system, mean]))

describe('slices', () => {
  const evaluation = simulate({ sources: 40, systems: [0, 1] }, 1)
  evaluation.units.forEach((unit, at) => {
    const source = at >> 1
    unit.columns = {
      words: String(source + 1),
      id: `s${source}`,
      ...(source > 0 && { genre: source < 15 ? 'news' : 'chat' }),
    }
  })

  it('are what the texts of each value would give alone, intervals and correlations included', () => {
    const { slices } = reportOf(evaluation, { by: ['Genre'], resamples: 30 })
    expect(slices.map(({ column, value }) => `${column}=${value}`)).toEqual(['genre=chat', 'genre=news', 'genre='])
    const rows = [...evaluation.ratings.unit.keys()].filter((row) => evaluation.ratings.unit[row] >= 30)
    const ratings = Object.fromEntries(
      Object.entries(evaluation.ratings).map(([name, values]) => [name, values.slice(rows[0])]),
    )
    expect(slices[0].criteria).toEqual(nearly(reportOf({ ...evaluation, ratings }, { resamples: 30 }).criteria))
  })

  it('keep the z-scores of the whole, so that their means add up to its mean', () => {
    const { criteria, slices } = reportOf(evaluation, { by: ['words'], normalize: 'z' })
    const parts = slices.map((slice) => meansOf(slice.criteria[0]).S02)
    expect(parts.reduce((a, b) => a + b) / 4).toBeCloseTo(meansOf(criteria[0]).S02, 9)
  })

  it('are quarters of a column of many numbers, and lead to their texts', () => {
    expect(reportOf(evaluation, { by: ['words'] }).slices.map(({ value }) => value)).toEqual([
      '1–10',
      '11–20',
      '21–30',
      '31–40',
    ])
    const totals = ['words=11–20', 'words=11', 'genre=', 'id=s3'].map(
      (column) => ratedTexts(evaluation, analysisOptions.parse({}), textFilter.parse({ column })).total,
    )
    expect(totals).toEqual([20, 2, 2, 2])
  })

  it('are refused for an unknown column, or one with too many values', () => {
    expect(() => reportOf(evaluation, { by: ['topic'] })).toThrow('Their further columns are “genre”, “id” and “words”')
    expect(() => reportOf(evaluation, { by: ['id'] })).toThrow(
      '40 different values, and results can be broken down by at most 30',
    )
  })

  it('have a table for comparisons too, with the best of each value in bold', async () => {
    const lines = ['1,A,x,y,a,news', '2,A,x,y,a,news', '3,A,x,y,b,chat', '4,A,x,y,tie,chat']
    const compared = await ratingsOf(['item,rater,system_a,system_b,choice,genre', ...lines])
    const [{ rows }] = sliceTables(scaleResults(reportOf(compared, { by: ['genre'] })))
    const written = rows.map((row) =>
      row.map((cell) => writeCell(cell, { ...plainStyle, bold: (text) => `*${text}` })).join(' '),
    )
    expect(written).toEqual(['chat x 25.0 2', 'chat y *75.0 2', 'news x *100.0 2', 'news y 0.0 2'])
  })
})

it.skipIf(await lacks('shared'))(
  'the formality ratings have the reference alpha, means, slices and correlations',
  async () => {
    const expected = JSON.parse(readFileSync(sharedPath('reference/judgements.json'), 'utf8'))['formality.csv.gz']
    const evaluation = await readRatings(sharedPath('data/ratings/formality.csv.gz'))
    const { metrics } = await readScores(sharedPath('data/ratings/formality-scores.csv'), evaluation)
    const { criteria, slices } = reportOf(
      { ...evaluation, metrics: metrics.filter(({ name }) => name === 'bleurt_src') },
      { by: ['direction'] },
    )
    const found = criteria.map((each, at) => [
      each.criterion,
      {
        'alpha-interval': each.agreement[each.lead].value,
        means: meansOf(each),
        'pearson with bleurt_src': each.correlations[0].pearson.value,
        'means by direction': Object.fromEntries(slices.map(({ value, criteria }) => [value, meansOf(criteria[at])])),
      },
    ])
    expect(Object.fromEntries(found)).toEqual(nearly(expected, 5))
  },
)
