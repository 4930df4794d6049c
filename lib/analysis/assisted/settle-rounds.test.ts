import { describe, expect, it } from 'vitest'
import { ratingsOf, reportOf } from '../testing/files'
import { replayer } from '../testing/replay'
import { simulate } from '../testing/simulate'
import { playRounds } from '../testing/simulate-rounds'
import { settleRounds } from './settle-rounds'

const design = { ratersPerItem: 1, rounds: { count: 4 } }
const worldOf = (systems) => {
  const replay = replayer(simulate({ sources: 5000, systems }, 'rounds'))
  return (seed) => replay({ design, budget: 120, pool: 120, seed })
}

describe('settleRounds', () => {
  it('calls equal systems different in about one study of twenty', () => {
    const study = worldOf([0, 0, 0])
    const wrong = Array.from({ length: 500 }, (_, seed) => playRounds(study(seed)).rounds).filter(({ comparisons }) =>
      comparisons.some(({ settledIn }) => settledIn !== null),
    )
    expect(wrong.length / 500).toBeGreaterThan(0.015)
    expect(wrong.length / 500).toBeLessThan(0.07)
  })

  const study = worldOf([-2.5, 0, 0])(1)

  it('drops a clear loser, counts the ratings that this spared, and says that its mean covers less', () => {
    const { evaluation, rounds } = playRounds(study)
    expect(rounds.comparisons.map(({ settledIn, better }) => [settledIn, better])).toEqual([
      [1, 'S02'],
      [1, 'S03'],
      [null, null],
    ])
    expect(rounds).toMatchObject({
      finished: 4,
      dropped: [{ system: 'S01', after: 1, sources: 30 }],
      remainingRatings: 0,
    })
    expect(rounds.plannedRatings - rounds.savedRatings).toBe(evaluation.ratings.unit.length)
    const report = reportOf(evaluation, { normalize: 'z' })
    expect(report.rounds).toEqual(rounds)
    expect(report.notices.find(({ kind }) => kind === 'dropped').text).toContain('S01 after round 1 (30 sources)')
  })

  it('stops once the chosen comparisons are settled, and knows which way is better', () => {
    const penalties = { ...study, criteria: [{ ...study.criteria[0], lowerIsBetter: true }] }
    expect(playRounds(penalties, [['S02', 'S01']]).rounds).toMatchObject({
      finished: 1,
      allSettled: true,
      comparisons: [{ better: 'S01' }],
      savedRatings: 270,
    })
  })

  it('reads nothing of a round that is not finished', () => {
    const { evaluation } = playRounds(study)
    evaluation.about.study.rounds.finished = 1
    expect(settleRounds(evaluation)).toMatchObject({
      comparisons: [{ sources: 30 }, { sources: 30 }, { sources: 30 }],
      droppable: ['S01'],
      remainingRatings: 180,
    })
  })

  it('settles a comparison by the two systems’ own pairs', async () => {
    const lines = Array.from({ length: 30 }, (_, item) => [
      `${item},r,A,B,${item % 10 ? 'b' : 'a'}`,
      `${item},r,A,C,${'ab'[item % 2]}`,
    ])
    const evaluation = await ratingsOf(['item,rater,system_a,system_b,choice', ...lines.flat()])
    const rounds = {
      planned: 2,
      finished: 1,
      criterion: evaluation.criteria[0].name,
      dropSettled: true,
      seats: [30, 30],
    }
    evaluation.about.study = { systems: ['A', 'B', 'C'], rounds, ratersPerItem: 1, progress: { done: 1, planned: 1 } }
    expect(settleRounds(evaluation).comparisons).toMatchObject([
      { better: 'B', difference: expect.closeTo(-0.8) },
      { better: null, difference: 0 },
      { better: null, p: null },
    ])
  })
})
