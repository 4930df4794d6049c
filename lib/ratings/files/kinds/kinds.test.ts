import { buffer } from 'node:stream/consumers'
import { describe, expect, it } from 'vitest'
import { upload } from '../../../formats/testing/uploads'
import { toCsv } from '../../../formats/write-csv'
import { readBundle } from '../../bundle/read-bundle'
import { writeBundle } from '../../bundle/write-bundle'
import { columnsAsScores } from '../../columns-as-scores'
import { withLowerIsBetter } from '../../directions'
import { withoutPersonalColumns } from '../../imported/personal-columns'
import { mergeScores } from '../../merge-scores'
import { ratingRows } from '../rating-rows'
import { readRatings } from '../read-ratings'
import { readScores } from '../read-scores'
import { parseKinds } from './list'

const file = (lines) => upload('ratings.csv', lines.join('\n'))
const read = (lines, kind = '', options = {}) => readRatings(file(lines), { kinds: parseKinds([kind]), ...options })
const rowsOf = ({ units, ratings }) =>
  Array.from(ratings.unit, (unit, row) => [units[unit].systems.join(), ratings.score[row], ratings.detail[row]])

const pairs = [
  'item,system_a,system_b,output_a,output_b,rater,choice',
  '1,x,y,X,Y,r,b',
  '1,z,x,Z,X,r,Tie',
  '1,x,y,X,Y,s,',
]
const ranks = ['item,screen,system,rater,rank', '1,1,x,r,1', '1,1,y,r,middle', '1,1,z,r,3']
const spans = [
  'item,system,output,rater,start,end,severity,category',
  '1,x,a 🙂 b,r,2,3,Major,Style',
  '1,x,a 🙂 b,r,0,1,minor,',
  '1,y,c,r,,,,',
]
const labels = ['item,rater,score,domain', '1,r,none,news', '1,s,"[""b"", ""a""]",news', '2,r,[],talk']
const texts = ['item,output,rater,score,references,weight', '1,He go,r,=He goes,"[""a"",""b""]",3']

describe('reading each kind', () => {
  it('gives a choice two rows with their sides, and knows a comparison by its columns', async () => {
    const evaluation = await read(pairs)
    expect(evaluation.criteria).toMatchObject([{ kind: 'comparison', form: 'pair', ties: true }])
    expect(rowsOf(evaluation)).toEqual([
      ['x', 2, { screen: 'x | y', position: 0 }],
      ['x', 1, { screen: 'z | x', position: 1 }],
      ['y', 1, { screen: 'x | y', position: 1 }],
      ['z', 1, { screen: 'z | x', position: 0 }],
    ])
    expect(evaluation.units.map(({ output }) => output)).toEqual(['X', 'Y', 'Z'])
  })

  it('counts a pair that a rater meets twice, unless a rule is chosen, and leaves out a system against itself', async () => {
    const lines = ['item,system_a,system_b,rater,choice', '1,x,y,r,a', '1,x,y,r,y', '1,x,x,r,a']
    const all = await read(lines)
    expect(all.ratings.score).toHaveLength(4)
    expect(all.about.notes).toEqual([expect.stringContaining('met before (1)'), expect.stringContaining('itself (1)')])
    expect([...(await read(lines, '', { repeated: 'last' })).ratings.score]).toEqual([2, 1])
  })

  it('reads best and worst with the others unranked', async () => {
    const { criteria, ratings } = await read(ranks, 'comparison')
    expect([criteria[0].form, ...ratings.score]).toEqual(['best-worst', 1, NaN, 3])
  })

  it('adds up a text’s spans, and takes a row without one for no errors', async () => {
    expect(rowsOf(await read(spans))).toMatchObject([
      [
        'x',
        6,
        {
          spans: [
            { start: 0, weight: 1 },
            { start: 2, end: 3, weight: 5, category: 'Style' },
          ],
        },
      ],
      ['y', 0, { spans: [] }],
    ])
  })

  it('keeps a span on its word when the text is trimmed and normalised', async () => {
    const { units, ratings } = await read(['item,output,rater,start,end,weight', '1,"  u\u0308ber alles",r,8,13,2'])
    const [{ start, end }] = ratings.detail[0].spans
    expect([...units[0].output].slice(start, end).join('')).toBe('alles')
  })

  it('reads one label or several, and "none" as a label', async () => {
    const { criteria, ratings } = await read(labels, 'category')
    expect(criteria[0]).toMatchObject({ several: true, choices: [{ label: 'a' }, { label: 'b' }, { label: 'none' }] })
    expect(ratings.detail).toEqual([{ labels: ['none'] }, { labels: ['a', 'b'] }, { labels: [] }])
    const split = await read(['item,rater,score', '1,r,b; a'], 'category', { labelSeparator: ';' })
    expect(split.ratings.detail).toEqual([{ labels: ['a', 'b'] }])
  })

  it.each([
    [['item,system_a,system_b,rater,choice', '1,x,y,r,2'], '', 'line 2: the choice "2" is not a, b, tie'],
    [['item,output,rater,start,end,severity', '1,abc,r,1,9,minor'], '', 'ends at 9, but the output has 3'],
    [['item,rater,start,end,severity', '1,r,1,2,fatal'], '', '"fatal" has no weight'],
    [['item,rater,start,end,severity', '1,r,4,2,minor'], '', 'is no span'],
    [['item,rater,score', '1,r,a'], 'comparison', 'a comparison needs the columns'],
    [['item,rater,score', '1,r,a', '1,r,b'], 'category', 'already has a rating on line 2'],
    [['item,rater,score', '1,r,1'], 'style=category', 'no criterion "style"'],
  ])('refuses %j', (lines, kind, message) => expect(read(lines, kind)).rejects.toThrow(message))

  it('refuses an unknown kind', () => expect(() => parseKinds(['a=text,b=likert'])).toThrow('"likert" is not a kind'))
})

describe('what travels with the ratings', () => {
  it('keeps decimals, references and the columns that describe a text', async () => {
    const evaluation = await read(['item,rater,score,reference,category,seconds', '1,r,2.5,R,news,3', '1,s,4,,,9'])
    expect(evaluation.criteria).toMatchObject([{ min: 2, max: 4, decimals: 1 }])
    expect(evaluation.units).toEqual([
      { item: '1', systems: ['system'], references: ['R'], columns: { category: 'news' } },
    ])
    expect(evaluation.about.notes).toEqual([expect.stringContaining('left out: "seconds"')])
  })

  it('leaves out columns that give raters away', async () => {
    const lines = ['item,rater,score,desk,email,domain', '1,ann,1,A,x,news', '2,bob,1,B,x,news', '3,cem,1,C,x,talk']
    expect(withoutPersonalColumns(await read(lines)).units[2].columns).toEqual({ domain: 'talk' })
  })

  it('takes a column for own scores, which may be better when lower', async () => {
    const evaluation = await read(['item,rater,score,errors', '1,r,1,0.5', '2,r,1,NA'])
    const { metrics, criteria, units } = withLowerIsBetter(columnsAsScores(evaluation, ['Errors']), ['errors', 'score'])
    expect(metrics).toMatchObject([{ name: 'errors', more: 'lower', values: new Float64Array([0.5, NaN]) }])
    expect([criteria[0].lowerIsBetter, units[0].columns]).toEqual([true, undefined])
    expect(() => withLowerIsBetter(evaluation, ['other'])).toThrow('They are "score"')
  })

  const scored = async (evaluation, lines) =>
    mergeScores(evaluation, await readScores(file(lines), evaluation)).evaluation
  const throughBundle = async (evaluation) => {
    const zip = await buffer(writeBundle(evaluation))
    return (await readBundle(() => upload('bundle.zip', zip))).evaluation
  }
  const withoutPairs = ({ criteria, units, ratings }) => ({
    criteria,
    ratings,
    units: units.map(({ pair, ...unit }) => unit),
  })

  it.each([
    [pairs, ''],
    [ranks, ''],
    [spans, ''],
    [labels, 'category'],
    [texts, 'correction'],
    [['item,rater,score,columns.score,columns.text', '1,r,0.25,a,b'], ''],
  ])('an export and a bundle of %j read as the same ratings', async (lines, kind) => {
    const evaluation = await read(lines, kind)
    const { headers, rows } = ratingRows(evaluation, () => true)
    expect(withoutPairs(await read([toCsv(headers, [...rows])]))).toEqual(withoutPairs(evaluation))
    expect(withoutPairs(await throughBundle(evaluation))).toEqual(withoutPairs(evaluation))
  })

  it('keeps a judge’s words and the scores of unrated texts, through later files and a bundle', async () => {
    const first = await scored(await read(labels, 'category'), [
      'item,judge,m',
      '1,NONE,1',
      '2,other,2',
      '3,a,3',
      '3,a,7',
    ])
    const { metrics, pool } = await throughBundle(await scored(first, ['item,n', '1,5', '4,6']))
    expect(metrics.map(({ name, words }) => [name, words])).toEqual([
      ['judge', ['none', 'other']],
      ['m', undefined],
      ['n', undefined],
    ])
    expect(pool.units.map(({ item }) => item)).toEqual(['3', '4'])
    expect(pool.metrics.map(({ name, values }) => [name, ...values])).toEqual([
      ['m', 3, NaN],
      ['n', NaN, 6],
    ])
  })
})
