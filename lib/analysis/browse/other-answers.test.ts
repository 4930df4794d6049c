import { describe, expect, it } from 'vitest'
import { analysisOptions } from '../../ratings/analysis-options'
import type { Evaluation } from '../../ratings/evaluation'
import { parseKinds } from '../../ratings/files/kinds/list'
import { metricColumn } from '../../ratings/metric-column'
import { ratingsOf } from '../testing/files'
import { ratedTexts, textFilter } from './rated-texts'

const page = (evaluation: Evaluation, filter = {}) =>
  ratedTexts(evaluation, analysisOptions.parse({}), textFilter.parse(filter)).items
const found = (evaluation: Evaluation, filter: object) =>
  page(evaluation, filter).map(({ item, systems }) => item + systems.join())

describe('the texts behind a cell', () => {
  it('of a comparison come with their opponents, and can be narrowed to one', async () => {
    const rows = ['1,r,x,y,a', '1,s,y,x,b', '1,r,x,z,b', '2,r,x,y,tie', '2,s,x,y,b']
    const evaluation = await ratingsOf(['item,rater,system_a,system_b,choice', ...rows])
    evaluation.metrics = [{ ...metricColumn('own', 5), values: Float64Array.of(1, 2, 3, 1, 2) }]
    expect(found(evaluation, { system: 'x', against: 'y', labels: ['won'] })).toEqual(['1x'])
    expect(found(evaluation, { system: 'x', sort: 'worst' })).toEqual(['2x', '1x'])
    expect(found(evaluation, { system: 'x', sort: 'disputed' })).toEqual(['2x', '1x'])
    expect(found(evaluation, { missed: 'own' })).toEqual(['1x'])
    expect(page(evaluation, { system: 'x', against: 'z' })).toMatchObject([
      { criteria: [], answers: [{ answers: [{ rater: 'r', outcome: 'lost', against: { systems: ['z'] } }] }] },
    ])
  })

  it('of a category are those with its labels, or those that a judge got wrong', async () => {
    const rows = ['1,x,r,yes', '1,x,s,no', '2,x,r,yes', '2,x,s,yes', '3,x,r,no']
    const evaluation = await ratingsOf(['item,system,rater,score', ...rows], { kinds: parseKinds(['category']) })
    evaluation.metrics = [{ ...metricColumn('judge', 3), words: ['no', 'no', 'No'] }]
    expect(found(evaluation, { labels: ['no'] })).toEqual(['1x', '3x'])
    expect(found(evaluation, { labels: ['no', 'yes'] })).toEqual(['1x'])
    expect(found(evaluation, { missed: 'judge' })).toEqual(['2x'])
    evaluation.raters[1].excluded = 'too fast'
    expect(found(evaluation, { labels: ['no'] })).toEqual(['3x'])
  })

  it('of error spans come with each rater’s marks', async () => {
    const rows = ['1,x,r,0,2,minor,style', '1,x,s,,,,', '2,x,r,1,3,major,grammar']
    const evaluation = await ratingsOf(['item,system,rater,start,end,severity,category', ...rows])
    expect(found(evaluation, { sort: 'worst' })).toEqual(['2x', '1x'])
    expect(page(evaluation, { labels: ['style'] })).toMatchObject([
      { item: '1', criteria: [{ mean: 0.5, ratings: [{ spans: [{ start: 0, end: 2 }] }, { spans: [] }] }] },
    ])
  })

  it('of corrections come with their words and TER', async () => {
    const lines = ['item,rater,output,score', '1,r,one two three four,one two three five']
    expect(page(await ratingsOf(lines, { kinds: parseKinds(['correction']) }))).toMatchObject([
      { criteria: [{ ratings: [{ score: 25, text: 'one two three five' }] }], answers: [] },
    ])
    expect(page(await ratingsOf(lines, { kinds: parseKinds(['text']) }))).toMatchObject([
      { criteria: [], answers: [{ answers: [{ rater: 'r', text: 'one two three five' }] }] },
    ])
  })
})
