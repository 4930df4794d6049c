import { shuffle } from 'simple-statistics'
import { describe, expect, it } from 'vitest'
import { seededRandom } from '@/core/random'
import type { Evaluation } from '../../ratings/evaluation'
import { metricColumn } from '../../ratings/metric-column'
import type { ComparisonReport } from '../kind-reports'
import { reportSchema } from '../report'
import { nearly, ratingsOf, reportOf } from '../testing/files'
import { simulateKinds } from '../testing/simulate-kinds'

const pairs = (...rows: string[]) => ratingsOf(['item,rater,system_a,system_b,choice', ...rows])
const resultsOf = (evaluation: Evaluation, options = {}) =>
  reportSchema.parse(reportOf(evaluation, { resamples: 20, ...options })).criteria[0] as ComparisonReport
const records = ({ systems }: Pick<ComparisonReport, 'systems'>) =>
  Object.fromEntries(systems.map(({ system, wins, ties, losses }) => [system, [wins, ties, losses]]))

describe('comparisons', () => {
  it('count a ranking as all its pairs, and as one answer', async () => {
    const evaluation = await ratingsOf(['item,rater,screen,system,rank', '1,r,s,x,1', '1,r,s,y,2', '1,r,s,z,2'])
    const found = resultsOf(evaluation)
    expect(records(found)).toEqual({ x: [2, 0, 0], y: [0, 1, 1], z: [0, 1, 1] })
    expect(found.firstChosen).toMatchObject({ value: null, reason: 'the order on the screen is not known' })
    expect(reportOf(evaluation)).toMatchObject({ sample: { ratings: 1 }, raters: [{ ratings: 1 }] })
  })

  it('know nothing of two outputs that were neither the best nor the worst', async () => {
    const rows = ['w,1', 'x,middle', 'y,middle', 'z,4'].map((row) => `1,r,s,${row}`)
    const found = resultsOf(await ratingsOf(['item,rater,screen,system,rank', ...rows]))
    expect(records(found)).toEqual({ w: [3, 0, 0], x: [1, 0, 1], y: [1, 0, 1], z: [0, 0, 3] })
  })

  it.each([
    [['1,r,x,y,a', '2,r,x,y,b', '3,r,v,w,tie', '4,r,w,z,tie'], 'the comparisons do not connect x and y to the other'],
    [['1,r,x,y,a', '2,r,y,z,a', '3,r,y,z,b'], 'x never lost to or tied with the other systems'],
    [['1,r,x,y,a', '2,r,x,y,b', '3,r,y,z,a'], 'x and y never lost to or tied with the other systems'],
  ])('say why there are no strengths, and still give best-worst scores', async (rows, reason) => {
    for (const { strength, bestWorst } of resultsOf(await pairs(...rows)).systems) {
      expect(strength).toEqual({ value: null, reason: expect.stringContaining(reason) })
      expect(bestWorst.value).not.toBeNull()
    }
  })

  it('fit a long chain of lopsided results, whose gaps are known', async () => {
    const rows = Array.from({ length: 30 }, (_, step) =>
      Array.from({ length: 21 }, (_, item) => `${item},r,s${step},s${step + 1},${item === step % 21 ? 'b' : 'a'}`),
    )
    const strengths = resultsOf(await pairs(...rows.flat())).systems.map(({ strength }) => strength.value)
    expect(strengths).toEqual(
      nearly(
        strengths.map((_, place) => (15 - place) * Math.log(20)),
        7,
      ),
    )
  })

  it('do not call a win on three sources significant, however many raters saw it', async () => {
    const rows = [1, 2, 3].flatMap((item) => Array.from({ length: 20 }, (_, rater) => `${item},r${rater},x,y,a`))
    expect(resultsOf(await pairs(...rows)).comparisons).toMatchObject([{ wins: 60, p: 0.25, significant: false }])
  })

  it('compare systems that met only a baseline by their strengths', () => {
    const found = resultsOf(simulateKinds({ sources: 60, systems: [0, 1, -1], meetings: 'baseline' }, 1))
    expect(found.comparisons).toContainEqual(
      expect.objectContaining({ a: 'S02', b: 'S03', test: 'indirect', sources: 0, significant: true }),
    )
    expect(found.systems.map(({ rank }) => rank?.[0])).toEqual([1, 2, 3])
  })

  it('count a shared text for each of its systems, which tie, and once for agreement', async () => {
    const evaluation = await pairs('1,r,x,z,a', '1,s,x,z,b', '2,r,x,y,a', '2,s,x,y,a')
    evaluation.units[0].systems.push('y')
    evaluation.units.push({ item: '3', systems: ['x', 'y'] })
    const found = resultsOf(evaluation)
    // Where x and y differ they were judged twice, so items 1 and 3 give them two ties each.
    expect(records(found)).toEqual({ x: [3, 4, 1], y: [1, 4, 3], z: [2, 0, 2] })
    expect(found.agreement.percent).toMatchObject({ value: 0.5, n: 2 })
    expect(found.sample).toMatchObject({ pairs: 4, unshownTies: 4 })
  })

  it('add no ties between two systems that only ever meet a baseline', async () => {
    const evaluation = await pairs('1,r,base,x,a', '2,r,base,x,b', '2,r,base,y,a')
    evaluation.units[1].systems.push('y')
    expect(resultsOf(evaluation).sample.unshownTies).toBe(0)
  })

  it('take no agreement from a rater who met a pair twice', async () => {
    const found = resultsOf(await pairs('1,r,x,y,a', '1,r,y,x,b'))
    expect(records(found).x).toEqual([2, 0, 0])
    expect(found.sample.repeatedPairs).toBe(1)
    expect(found.agreement['alpha-nominal']).toMatchObject({ value: null, n: 0 })
    expect(found.raters[0].agreeing.value).toBeNull()
  })

  it('leave excluded raters out, and give the results with them too', async () => {
    const evaluation = await pairs('1,r,x,y,a', '1,s,x,y,b')
    evaluation.raters[1].excluded = 'too fast'
    const found = resultsOf(evaluation)
    expect([records(found).x, records(found.withExcluded!).x]).toEqual([
      [1, 0, 0],
      [1, 0, 1],
    ])
    evaluation.raters[0].excluded = 'too slow'
    expect(resultsOf(evaluation)).toMatchObject({ systems: [], sample: { ratings: 0 } })
  })

  it('judge a metric in its own direction, on decided pairs, with equal scores as a half', async () => {
    const evaluation = await pairs('1,r,x,y,a', '2,r,y,x,b', '3,r,x,y,a', '4,r,x,y,tie', '5,r,x,y,b')
    const values = Float64Array.of(2, 1, 2, 1, 1, 1, 2, 1, NaN, 1)
    evaluation.metrics = ['own', 'ter'].map((name) => ({ ...metricColumn(name, 10), values }))
    expect(resultsOf(evaluation).preferences).toMatchObject([
      { prefers: 'higher', n: 3, ties: 1, accuracy: { value: 2.5 / 3 } },
      { prefers: 'lower', n: 3, ties: 1, accuracy: { value: 0.5 / 3 } },
    ])
  })

  it.each([
    ['meaning', 'higher'],
    ['diversity', 'lower'],
  ])('let self-BLEU prefer, on a question of %s, the %s score', async (name, prefers) => {
    const evaluation = await ratingsOf(['item,rater,criterion,system_a,system_b,choice', `1,r,${name},x,y,a`])
    evaluation.metrics = [{ ...metricColumn('self-bleu', 2), values: Float64Array.of(80, 20) }]
    expect(resultsOf(evaluation).preferences).toMatchObject([
      { prefers, accuracy: { value: Number(name === 'meaning') } },
    ])
  })

  it('weigh each source by one over its chance of being drawn', async () => {
    const evaluation = await pairs('1,r,x,y,a', '2,r,x,y,b')
    for (const unit of evaluation.units) unit.chance = unit.item === '1' ? 0.25 : 0.75
    expect(resultsOf(evaluation).systems[0]).toMatchObject(
      nearly({ wins: 1, losses: 1, winRate: { value: 0.75 }, strength: { value: Math.log(3) / 2 } }) as object,
    )
  })

  it.each([1, 2, 3, 4, 5, 6, 7, 8])(
    'are the same whatever the order of rows, the names and the sides (%i)',
    async (seed) => {
      const random = seededRandom('invariance', seed)
      const pick = (among: number) => Math.floor(random() * among)
      const rows = Array.from({ length: 40 * seed }, () => {
        const [a, b] = shuffle([0, 1, 2, 3], random)
        return { item: pick(14), rater: pick(4), a, b, choice: Math.min(2, pick(3) + Number(a > b && random() < 0.4)) }
      })
      async function summary(names: string[], raters: string, turn: () => boolean) {
        const lines = shuffle(rows, random).map(({ item, rater, a, b, choice }) => {
          const [left, right, said] = turn() ? [b, a, 2 - choice] : [a, b, choice]
          return [item, raters[rater], names[left], names[right], ['a', 'tie', 'b'][said]].join()
        })
        const { systems, comparisons, agreement, sample } = resultsOf(await pairs(...lines))
        const tests = comparisons.map(({ a, b, pHolm }) => [[names.indexOf(a), names.indexOf(b)].sort().join(), pHolm])
        const own = systems.map(({ system, groups: _, ...rest }) => [names.indexOf(system), rest])
        return { systems: Object.fromEntries(own), tests: Object.fromEntries(tests), agreement, sample }
      }
      const plain = await summary(['s0', 's1', 's2', 's3'], 'pqrs', () => false)
      expect(await summary(['z', 'Ä', 'm', '10'], 'dbca', () => random() < 0.5)).toEqual(nearly(plain, 8))
    },
  )
})
