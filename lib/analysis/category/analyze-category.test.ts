import { shuffle } from 'simple-statistics'
import { describe, expect, it } from 'vitest'
import { seededRandom } from '@/core/random'
import type { Evaluation } from '../../ratings/evaluation'
import { parseKinds } from '../../ratings/files/kinds/list'
import { metricColumn } from '../../ratings/metric-column'
import type { CategoryReport } from '../kind-reports'
import { reportSchema } from '../report'
import { nearly, ratingsOf, reportOf } from '../testing/files'

const labelled = (...rows: string[]) =>
  ratingsOf(['item,system,rater,score', ...rows], { kinds: parseKinds(['category']), labelSeparator: '+' })
const resultsOf = (evaluation: Evaluation) =>
  reportSchema.parse(reportOf(evaluation, { resamples: 20 })).criteria[0] as CategoryReport

describe('categories', () => {
  it('give each text the same weight, and a label that a system never got an interval above 0', async () => {
    const found = resultsOf(await labelled('1,x,r,yes', '1,x,s,yes', '1,x,t,yes', '2,x,r,no', '1,y,r,no', '2,y,r,no'))
    expect(found.systems[0].shares.yes.value).toBe(0.5)
    expect(found.systems[1].shares.yes).toEqual({ value: 0, ci: [0, expect.toSatisfy((high) => high > 0.5)] })
    // The second of two labels would only repeat the test.
    expect(found.comparisons.map(({ label }) => label)).toEqual(['no'])
    expect(found.comparisons[0].ci).toEqual([-1, 1])
  })

  it('name the label when everybody chose the same', async () => {
    const { agreement } = resultsOf(await labelled('1,x,r,yes', '1,x,s,yes'))
    expect(agreement['alpha-nominal']).toMatchObject({ value: null, reason: 'every rating was “yes”' })
  })

  it('tell which labels take each other’s place', async () => {
    const { confusions, raters } = resultsOf(await labelled('1,x,r,a+b', '1,x,s,a+c', '2,x,r,b', '2,x,s,b'))
    expect(confusions).toEqual([
      { a: 'a', b: 'a', n: 1, share: 1 },
      { a: 'b', b: 'b', n: 1, share: 2 / 3 },
      { a: 'b', b: 'c', n: 1, share: 1 / 3 },
      { a: 'c', b: 'b', n: 1, share: 1 },
    ])
    expect(raters.map(({ agreeing }) => agreeing.value)).toEqual([0.5, 0.5])
  })

  it('read a judge’s words in any case and as lists, and count other words as wrong', async () => {
    const evaluation = await labelled('1,x,r,a+b', '2,x,r,a', '3,x,r,b', '4,x,r,b')
    evaluation.metrics = [
      { ...metricColumn('judge', 4), words: ['["b","a"]', ' A', 'perhaps', undefined] },
      { ...metricColumn('of another question', 4), words: ['yes', 'no', 'yes', 'no'] },
    ]
    expect(resultsOf(evaluation)).toMatchObject({
      labelJudges: [{ metric: 'judge', n: 3, unknown: 1, accuracy: { value: 2 / 3 } }],
      separations: [],
    })
    expect(reportOf(evaluation).metrics[0].n).toBe(3)
  })

  it('take labels that are also the names of an object’s own parts', async () => {
    const [{ shares }] = reportOf(await labelled('1,x,r,constructor', '2,x,r,__proto__')).criteria.flatMap((each) =>
      each.kind === 'category' ? each.systems : [],
    )
    expect(Object.keys(JSON.parse(JSON.stringify(shares)))).toEqual(['__proto__', 'constructor'])
  })

  it.each([1, 2, 3])('are the same whatever the order of rows and the names of the labels (%i)', async (seed) => {
    const random = seededRandom('invariance', seed)
    const rows = Array.from({ length: 90 }, (_, row) => ({
      where: [Math.floor(row / 6), 'xy'[row % 2], 'rst'[row % 3]],
      labels: shuffle([0, 1, 2], random).slice(0, 1 + Math.floor(random() * seed)),
    })).filter(() => random() < 0.8)
    async function summary(names: string[]) {
      const lines = rows.map(({ where, labels }) => [...where, labels.map((label) => names[label]).join('+')].join())
      const { agreement, systems, comparisons } = resultsOf(await labelled(...shuffle(lines, random)))
      return {
        agreement,
        shares: systems.map(({ shares }) => names.map((name) => shares[name])),
        tests: names.map((name) => comparisons.find(({ label }) => label === name)!.pHolm),
      }
    }
    expect(await summary(['z', 'a', 'M'])).toEqual(nearly(await summary(['1', '2', '3'])))
  })
})
