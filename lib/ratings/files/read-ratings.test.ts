import { describe, expect, it } from 'vitest'
import { ratingsOf } from '../../analysis/testing/files'
import { upload } from '../../formats/testing/uploads'
import type { Evaluation } from '../evaluation'
import { parseScales } from './parse-scales'
import { readScores } from './read-scores'

const listed = ({ ratings, units, raters, criteria }: Evaluation) =>
  Array.from(ratings.score, (score, row) =>
    [units[ratings.unit[row]].item, raters[ratings.rater[row]].name, criteria[ratings.criterion[row]].name, score].join(
      ' ',
    ),
  ).sort()

describe('readRatings', () => {
  it('reads long and wide layouts alike', async () => {
    const long = listed(await ratingsOf(['item,rater,criterion,score', '1,a,x,1', '1,a,y,2', '1,b,x,3', '1,b,y,']))
    expect(long).toEqual(['1 a x 1', '1 a y 2', '1 b x 3'])
    expect(listed(await ratingsOf(['ID;Annotator;X;Y', '1;a;1;2', '1;b;3;'], { criteria: ['x', 'y'] }))).toEqual(long)
    expect(listed(await ratingsOf(['item,criterion,a,b', '1,x,1,3', '1,y,2,'], { raters: ['a', 'b'] }))).toEqual(long)
    expect(
      listed(await ratingsOf(['WorkerId,Input.id,Answer.x,Answer.y,Answer.comment', 'a,1,1,2,fine', 'b,1,3,,'])),
    ).toEqual(long)
  })

  it('reads scores as spreadsheets and survey tools write them', async () => {
    const evaluation = await ratingsOf([
      'item;rater;score',
      '1;a;4.0',
      '2;a;4,00',
      '3;a;−2',
      '4;a;+1',
      '5;a;3 - Fair',
      '6;a;NA',
      '7;a;0',
    ])
    expect([...evaluation.ratings.score]).toEqual([4, 4, -2, 1, 3, 0])
    expect(evaluation.criteria).toMatchObject([{ min: -2, max: 4, scaleInferred: true }])
    expect(evaluation.about.notes).toEqual(['Scores such as “NA” (1) were read as missing ratings of "score".'])
  })

  it.each([
    [['item,rater,score', '1,a,3', '2,a,6'], 'ratings.csv, line 3: the score 6 is outside the scale 1..5'],
    [['item,rater,score', '1,a,good'], 'line 2: the score "good" is not a number'],
    [['item,rater,score', '1,a,3', '2,a,1', '1,a,3'], /line 4: rater "a" .* already has a rating on line 2/],
    [['item,system,pair,output,rater,score', '1,A,p,x,a,3', '1,B,p,y,a,3'], /line 3: .* had another output/],
    [['item,rater,score', '1,,3'], 'line 2: the rater is empty'],
    [['item,system,pair,rater,score', '1,A,p,a,3', '1,B,p,a,4'], /line 3: .* has another score on line 2/],
    [['item,rater,fluency', '1,a,3'], /no column is recognised as the score.*a column for each criterion/],
    [['item,rater,score', '1,a,'], 'there are no ratings'],
  ])('refuses %j', async (lines, message) => {
    await expect(ratingsOf(lines, { scales: parseScales(['1..5']) })).rejects.toThrow(message)
  })

  it.each([
    ['first', 1],
    ['last', 4],
    ['mean', 2],
  ] as const)('resolves a repeat by the rule %s, and says so', async (repeated, score) => {
    const { ratings, about } = await ratingsOf(['item,rater,score', '1,a,1', '1,a,4'], { repeated })
    expect([...ratings.score]).toEqual([score])
    expect(about.notes[0]).toContain(`rule “${repeated}”`)
  })

  it('gives each criterion its scale, and refuses one for a criterion that is not there', async () => {
    const lines = ['item,rater,criterion,score', '1,a,x,1', '1,a,y,-1']
    expect(
      (await ratingsOf(lines, { scales: parseScales(['0..100, Y=-2..2']) })).criteria.map(({ min, max }) => [min, max]),
    ).toEqual([
      [0, 100],
      [-2, 2],
    ])
    await expect(ratingsOf(lines, { scales: parseScales(['z=1..5']) })).rejects.toThrow('there is no criterion "z"')
    for (const text of ['5..1', '1-5', '1..2.5555', '0..1000000']) expect(() => parseScales([text])).toThrow(/scale/)
  })

  it('points out names that may be one, typed in two ways', async () => {
    const { about } = await ratingsOf(['item,rater,score', '1,anna,1', '1.0,Anna,2'])
    expect(about.notes).toEqual([
      expect.stringContaining('raters on line 2 and on line 3'),
      expect.stringContaining('items "1" and "1.0"'),
    ])
  })

  it('takes NA for no pair and no exclusion', async () => {
    const { units, raters } = await ratingsOf([
      'item,system,pair,rater,score,rater_excluded',
      '1,A,NA,a,1,NA',
      '1,B,NA,a,2,NA',
    ])
    expect([units.length, raters]).toEqual([2, [{ name: 'a' }]])
  })

  it('notes assignments that were left out', async () => {
    const { about } = await ratingsOf([
      'WorkerId,AssignmentStatus,Input.id,Answer.x',
      'a,Approved,1,1',
      'b,Rejected,1,5',
    ])
    expect(about.notes).toEqual([expect.stringContaining('Rejected were left out (1)')])
  })

  it('splits a label of several systems only when asked', async () => {
    const lines = ['item,system,rater,score', '1,3+10,a,1']
    expect((await ratingsOf(lines)).units[0].systems).toEqual(['3+10'])
    expect((await ratingsOf(lines, { systemSeparator: '+' })).units[0].systems).toEqual(['10', '3'])
  })
})

describe('readScores', () => {
  const units = [
    { item: '1', systems: ['A', 'B'] },
    { item: '2', systems: ['A'] },
  ]
  const read = (lines: string[], warnings: string[] = []) =>
    readScores(upload('scores.csv', lines.join('\n')), { units }, { onWarning: (text) => warnings.push(text) }).then(
      ({ metrics }) => metrics,
    )

  it.each(['', 'Unnamed: 0'])('leaves out row numbers under the header "%s"', async (header) => {
    const warnings: string[] = []
    expect(await read([`${header},item,system,mine`, '0,1,A,3', '1,2,A,4'], warnings)).toMatchObject([{ name: 'mine' }])
    expect(warnings).toEqual([expect.stringContaining('row numbers')])
  })

  it('finds a score under any of a text’s systems, and says what is missing', async () => {
    const warnings: string[] = []
    expect(await read(['item;system;mine;remark', '1;B;0,5;fine', '9;A;1;'], warnings)).toMatchObject([
      { name: 'mine', values: new Float64Array([0.5, NaN]) },
    ])
    expect(warnings).toEqual([
      expect.stringContaining('"remark" holds no numbers'),
      expect.stringContaining('1 of the 2 rated texts'),
    ])
  })

  it.each([
    [['item,system,m', '1,A,1', '2,A,high'], 'line 3: the "m" "high" is not a number'],
    [['item,system,m', '1,A,1', '1,A,2'], /line 3: .* already has another "m"/],
    [['item,system,m', '7,A,1'], 'no row belongs to a rated text'],
  ])('refuses %j', (lines, message) => expect(read(lines)).rejects.toThrow(message))
})
