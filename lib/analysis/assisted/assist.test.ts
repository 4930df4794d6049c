import { mean } from 'simple-statistics'
import { describe, expect, it } from 'vitest'
import { seededRandom } from '@/core/random'
import { metricColumn } from '../../ratings/metric-column'
import { CriterionErrors } from '../testing/errors'
import { nearly, ratingsOf, reportOf } from '../testing/files'
import { replayer, withJudge } from '../testing/replay'
import { simulate } from '../testing/simulate'

const whole = simulate({ sources: 3000, systems: [-0.4, 0, 0.3] }, 'assist')
const truth = reportOf(whole, {}).criteria[0]
const replay = replayer(whole)
const study = (seed, budget = 100) =>
  replay({ design: { ratersPerItem: 3, lean: { share: 0.15 } }, budget, pool: 500, seed })
const both = { assist: ['first', 'second'] }
const noticeOf = (report, kind) => report.notices.find((notice) => notice.kind === kind)?.text
const estimatesOf = ({ criteria }) => criteria[0].systems.map(({ assisted }) => assisted)

function errorsOf(studyOf, options, studies = 150) {
  const errors = new CriterionErrors(truth)
  for (let seed = 0; seed < studies; seed++) errors.add(reportOf(studyOf(seed), options).criteria[0])
  const gain = (of) => errors.plain[of].meanSquare / errors.assisted[of].meanSquare
  for (const { coverage } of Object.values(errors.assisted)) {
    expect(coverage).toBeGreaterThan(0.915)
    expect(coverage).toBeLessThan(0.985)
  }
  return { means: gain('means'), differences: gain('differences') }
}

describe('assisted estimates', () => {
  it('are more precise than the plain ones, by about as much as the report says', () => {
    const { means, differences } = errorsOf(study, both)
    expect(means).toBeGreaterThan(1.15)
    const claimed = mean(
      [1, 2, 3, 4, 5, 6]
        .map((seed) => reportOf(study(seed), both).assistance.criteria[0])
        .map(({ worth, ratings }) => worth / ratings),
    )
    expect(differences).toBeGreaterThan(1.1)
    expect(Math.abs(claimed - differences)).toBeLessThan(0.2)
  })

  it('lose next to nothing to a judge that is noise', () => {
    const random = seededRandom('noise')
    const gains = errorsOf((seed) => withJudge(study(seed), 'noise', random), { assist: ['noise'] })
    expect(Math.min(gains.means, gains.differences)).toBeGreaterThan(0.95)
  })

  it('hold when a score is missing for most of the pool, and for all of one system’s', () => {
    const random = seededRandom('gaps')
    const gappy = ({ round, systems }, scoreOf) =>
      !round && (systems[0] === 'S01' || random() < 0.9) ? NaN : scoreOf('first')
    errorsOf((seed) => withJudge(study(seed), 'gappy', gappy), { assist: ['gappy'] })
  })

  it('are the same when the judge adds a point to one system, or uses another unit', () => {
    const biased = withJudge(
      study(1),
      'judge',
      ({ systems }, scoreOf) => -100 * (scoreOf('first') + Number(systems[0] === 'S01')),
    )
    const fair = estimatesOf(reportOf(biased, { assist: ['first'] }))
    // Only the square of a score does not turn with it, and it does not need to.
    expect(estimatesOf(reportOf(biased, { assist: ['judge'] }))).toEqual(nearly(fair, 7))
  })

  it('leave the plain numbers alone, and differ between systems as their means do', () => {
    const [plain, assisted] = [{}, both].map((options) => reportOf(study(2), options).criteria[0])
    expect(assisted).toMatchObject(plain)
    const meanOf = (name) => assisted.systems.find(({ system }) => system === name).assisted.mean
    for (const {
      a,
      b,
      assisted: { difference },
    } of assisted.comparisons)
      expect(difference).toBeCloseTo(meanOf(a) - meanOf(b), 9)
  })

  it('take out the leniency of raters who saw different systems', () => {
    const scattered = (seed) => {
      const [evaluation, random] = [study(seed), seededRandom('raters', seed)]
      const { rater, score } = evaluation.ratings
      const harsh = rater.map(() => Number(random() < 0.5))
      const ratings = {
        ...evaluation.ratings,
        rater: rater.map((who, row) => who + 6 * harsh[row]),
        score: score.map((value, row) => value + 1 - 2 * harsh[row]),
      }
      const raters = Array.from({ length: 12 }, (_, who) => ({ name: `R${who}` }))
      return withJudge(
        { ...evaluation, criteria: [{ ...evaluation.criteria[0], min: 0, max: 6 }], ratings, raters },
        'noise',
        random,
      )
    }
    expect(errorsOf(scattered, { assist: ['noise'] }).differences).toBeGreaterThan(1.5)
  })

  it('sharpen win rates', async () => {
    const random = seededRandom('wins')
    const qualities = Array.from({ length: 2000 }, () => [random(), random() + 0.1])
    const lines = qualities.slice(0, 100).map(([a, b], item) => `${item},r,A,B,${a > b ? 'a' : 'b'}`)
    const evaluation = await ratingsOf(['item,rater,system_a,system_b,choice', ...lines])
    const unrated = qualities
      .slice(100)
      .flatMap((_, at) => ['A', 'B'].map((system) => ({ item: String(100 + at), systems: [system] })))
    const scored = (units) => ({
      units,
      metrics: [
        {
          ...metricColumn('judge', 0),
          values: Float64Array.from(units, ({ item, systems }) => qualities[item][Number(systems[0] === 'B')]),
        },
      ],
    })
    const report = reportOf(
      { ...evaluation, ...scored(evaluation.units), pool: scored(unrated) },
      { assist: ['judge'] },
    )
    const { assisted } = report.criteria[0].systems.find(({ system }) => system === 'B')
    expect(assisted.ci[0]).toBeLessThan(0.595)
    expect(assisted.ci[1]).toBeGreaterThan(0.595)
    expect(report.assistance.criteria[0].worth).toBeGreaterThan(200)
  })

  it('warn when the rated texts were picked by their scores', () => {
    const picked = withJudge(study(3), 'picked', ({ round }, scoreOf) => scoreOf('first') + (round ? 0.8 : 0))
    expect(noticeOf(reportOf(picked, { assist: ['picked'] }), 'not-random')).toContain('picked')
    expect(reportOf(picked, both).assistance.doubtful).toBe(false)
  })

  it('say why there are none, and refuse a score that does not exist', () => {
    const poolless = reportOf({ ...study(4), pool: undefined }, both)
    expect(noticeOf(poolless, 'assisted')).toContain('They need a pool')
    expect(poolless.assistance).toBeUndefined()
    expect(noticeOf(reportOf(study(4, 12), both), 'assisted')).toContain('10 rated sources')
    expect(() => reportOf(study(4), { assist: ['third'] })).toThrow(/“third”.*first and second/)
  })

  it('use the design’s scores unless others are chosen, and then say so', () => {
    const about = { ...whole.about, study: { assist: ['first'], systems: [], progress: { done: 1, planned: 1 } } }
    const launched = { ...study(5), about }
    expect(reportOf(launched).assistance).toMatchObject({ named: 'before-launch', scores: [{ name: 'first' }] })
    expect(noticeOf(reportOf(launched, both), 'assisted')).toContain('chosen after the launch')
    expect(reportOf(launched, { assist: [''] }).assistance).toBeUndefined()
  })
})

describe('weights', () => {
  it('make a sample that favours poor sources estimate the data set’s means', () => {
    const estimates = Array.from({ length: 120 }, (_, seed) => {
      const all = replay({ design: { ratersPerItem: 1 }, budget: 500, pool: 500, seed })
      const random = seededRandom('drawn', seed)
      const chances = all.units.map((_, unit) => (all.metrics[0].values[unit - (unit % 3)] < -1 ? 0.5 : 0.125))
      const draws = Array.from({ length: 500 }, random)
      const rows = [...all.ratings.unit.keys()].filter(
        (row) => draws[Math.floor(all.ratings.unit[row] / 3)] < chances[all.ratings.unit[row]],
      )
      const ratings = Object.fromEntries(
        Object.entries(all.ratings).map(([name, values]) => [
          name,
          values.constructor.from(rows, (row) => values[row]),
        ]),
      )
      const units = all.units.map((unit, at) => ({ ...unit, chance: chances[at] }))
      return [reportOf({ ...all, ratings }), reportOf({ ...all, ratings, units })]
    })
    const gap = ({ comparisons }) => {
      const { a, difference, ci } = comparisons.find(({ a, b }) => [a, b].sort().join() === 'S01,S03')
      return a === 'S03' ? { difference, ci } : { difference: -difference, ci: [-ci[1], -ci[0]] }
    }
    const worst = ({ systems }) => systems.find(({ system }) => system === 'S01').mean
    const average = (at, of) => mean(estimates.map((pair) => of(pair[at].criteria[0])))
    expect(average(0, worst)).toBeLessThan(worst(truth) - 0.2)
    expect(average(1, worst)).toBeCloseTo(worst(truth), 1.2)
    const { difference } = gap(truth)
    expect(
      average(1, (report) => Number(gap(report).ci[0] < difference && difference < gap(report).ci[1])),
    ).toBeGreaterThan(0.9)
    expect(noticeOf(estimates[0][1], 'weighted')).toContain('whole data set')
  })

  it('are missed in a notice where a stratified study did not record them', () => {
    const about = { ...whole.about, study: { sampling: 'unknown', systems: [], progress: { done: 1, planned: 1 } } }
    const report = reportOf({ ...study(6), about }, both)
    expect(noticeOf(report, 'unweighted')).toContain('do not estimate the data set’s')
    expect(report.assistance).toBeUndefined()
  })
})
