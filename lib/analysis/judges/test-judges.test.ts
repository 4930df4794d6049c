import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { lacks, sharedPath } from '@/scripts/dev/testing/needs'
import { parseKinds } from '../../ratings/files/kinds/list'
import { readRatings } from '../../ratings/files/read-ratings'
import { readScores } from '../../ratings/files/read-scores'
import { metricColumn } from '../../ratings/metric-column'
import { methodsParagraph } from '../../reports/methods'
import { readBias, readVerdict } from '../../reports/words/judges'
import { scaleResults } from '../report'
import { ratingsOf, reportOf } from '../testing/files'
import { simulate } from '../testing/simulate'

const column = (name, evaluation, valueOf) => ({
  ...metricColumn(name, 0),
  values: Float64Array.from(evaluation.units, valueOf),
})
const judged = (evaluation, metrics, options = {}) =>
  reportOf({ ...evaluation, metrics }, { judge: metrics.map(({ name }) => name), ...options }).criteria[0].judges
const items = Array.from({ length: 40 }, (_, item) => item)

describe('a judge on a scale', () => {
  const evaluation = simulate({ sources: 80, systems: [0, 0, 0] }, 1)
  const { units, ratings } = evaluation
  const means = units.map(
    (_, unit) => ratings.score.filter((_, row) => ratings.unit[row] === unit).reduce((a, b) => a + b) / 3,
  )
  units.forEach((unit, at) => (unit.output = 'x'.repeat(at % 2 ? 50 : 10)))
  const wobble = (at) => ((at * 7) % 5) / 50 - 0.04

  it('passes if it knows the ratings, and fails if it follows them perfectly but two points too low', () => {
    const [fair, strict] = judged(evaluation, [
      column('fair', evaluation, (_, at) => means[at]),
      column('strict', evaluation, (_, at) => means[at] - 2 + wobble(at)),
    ])
    expect([fair.passes, fair.winningRate, strict.passes, strict.winningRate]).toEqual([true, 1, false, 0])
    expect(readVerdict(fair)).toMatch(/^Yes.* 6 of 6 raters/)
    expect(readBias(strict.bias)[0]).toBe('It is stricter than the raters, by 2.00 points.')
    expect(readBias(strict.bias, true)[0]).toMatch(/more lenient/)
  })

  it('is caught favouring a system, or long texts', () => {
    const [partial, wordy] = judged(evaluation, [
      column('partial', evaluation, ({ systems }, at) => means[at] - 0.6 * Number(systems[0] !== 'S02') + wobble(at)),
      column('wordy', evaluation, ({ output }, at) => means[at] - 0.5 * Number(output.length < 20) + wobble(at)),
    ])
    expect(partial.bias.systems[0]).toMatchObject({ system: 'S02', value: expect.closeTo(0.4, 1), significant: true })
    expect(partial.bias.length.significant).toBe(false)
    expect(wordy.bias.length).toMatchObject({ value: expect.closeTo(0.5, 1), significant: true })
    expect(readBias(wordy.bias).join(' ')).toMatch(/No system clearly stands out. It favours longer texts/)
  })

  it('is not tested if it answers on another scale, and must exist', () => {
    const [bleu] = judged(evaluation, [column('hundreds', evaluation, (_, at) => 20 * means[at])])
    expect(bleu).toMatchObject({ passes: null, winningRate: null, reason: expect.stringContaining('outside 1 to 5') })
    expect(() => reportOf(evaluation, { judge: ['third'] })).toThrow('no scores named “third”')
  })

  it('is tested unasked only if it is the LLM judge, set up for this scale', () => {
    const own = (scale) => ({
      ...column('llm-judge', evaluation, (_, at) => means[at]),
      signature: `llm-judge|v:1|scale:${scale}`,
    })
    const reportWith = (...metrics) => reportOf({ ...evaluation, metrics })
    expect(reportWith(...evaluation.metrics, own('0..100')).criteria[0].judges).toBeUndefined()
    expect(methodsParagraph(scaleResults(reportWith(own('1..5'))))).toMatch(
      /Calderon.*epsilon 0.15.*LLM judge passed on Quality/,
    )
  })
})

it('a judge of comparisons prefers the better score, whichever side a rater saw first', async () => {
  const lines = items.flatMap((item) => [
    `${item},A,x,y,a`,
    `${item},B,y,x,b`,
    `${item},C,x,y,${item % 4 ? 'a' : 'tie'}`,
  ])
  const evaluation = await ratingsOf(['item,rater,system_a,system_b,choice', ...lines])
  const forX = column('for-x', evaluation, ({ systems }) => Number(systems[0] === 'x'))
  const [right, wrong] = judged(evaluation, [forX, { ...forX, name: 'turned', more: 'lower' }])
  expect([right.passes, right.advantage, right.n, wrong.passes]).toEqual([true, 1, 40, false])
  expect(wrong.bias.systems[0]).toMatchObject({ system: 'y', significant: true })
})

it('a judge of categories may write labels in any case and order, and other words count as wrong', async () => {
  const lines = items.flatMap((item) =>
    ['A', 'B', 'C'].map((rater) => `${item},${rater},${item % 2 ? 'Typo;Style' : 'Fine'}`),
  )
  const evaluation = await ratingsOf(['item,rater,score', ...lines], {
    kinds: parseKinds(['category']),
    labelSeparator: ';',
  })
  const words = evaluation.units.map(({ item }) =>
    item === '0' ? 'no idea' : Number(item) % 2 ? '["typo","STYLE"]' : ' fine',
  )
  const [judge] = judged(evaluation, [{ ...metricColumn('words', 40), words }])
  expect(judge).toMatchObject({ passes: true, advantage: expect.closeTo(39 / 40, 9), strays: 1 })
})

describe.skipIf(await lacks('shared'))('public ratings', () => {
  it.each([
    ['prompts', 'scale'],
    ['aspects', 'category'],
  ])('%s gives the published figures of six judges', async (name, kind) => {
    const { epsilon, judges } = JSON.parse(readFileSync(sharedPath('reference/judgements.json'), 'utf8'))[
      `${name}.csv.gz`
    ]
    const evaluation = await readRatings(sharedPath(`data/ratings/${name}.csv.gz`), { kinds: parseKinds([kind]) })
    const { metrics } = await readScores(sharedPath(`data/ratings/${name}-scores.csv.gz`), evaluation)
    const found = judged(evaluation, metrics, { epsilon }).map(({ judge, winningRate, advantage }) => [
      judge,
      { winningRate: Number(winningRate.toFixed(2)), advantage: Number(advantage.toFixed(2)) },
    ])
    expect(Object.fromEntries(found)).toEqual(judges)
  })
})
