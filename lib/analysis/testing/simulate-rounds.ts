import type { Evaluation } from '../../ratings/evaluation'
import type { Rounds } from '../assisted-report'
import { settleRounds } from '../assisted/settle-rounds'

/**
 * Plays a study's rounds as the platform does, on ratings that are all known and whose units have their round. Systems
 * drop out and the study stops as soon as the looks allow. The result has only the ratings that were then given.
 */
export function playRounds(
  whole: Evaluation,
  comparisons?: [string, string][],
): { evaluation: Evaluation; rounds: Rounds } {
  const { units, ratings, criteria } = whole
  const systems = [...new Set(units.flatMap((unit) => unit.systems))]
  const seats: number[] = []
  for (const unit of ratings.unit) {
    const { round = 1, systems: own } = units[unit]
    if (own.includes(systems[0])) seats[round - 1] = (seats[round - 1] ?? 0) + 1 / criteria.length
  }
  const study = { status: 'running', fingerprint: null, ratersPerItem: 1, sources: 0, systems, procedure: [] }
  const plan = {
    planned: seats.length,
    criterion: criteria[0].name,
    comparisons,
    dropSettled: true,
    seats: seats.map(Math.round),
  }
  const given: number[] = []
  let gone: string[] = []
  for (let finished = 1; ; finished++) {
    ratings.unit.forEach((unit, row) => {
      if (units[unit].round === finished && !gone.includes(units[unit].systems[0])) given.push(row)
    })
    const column = (values: Int32Array) => Int32Array.from(given, (row) => values[row])
    const evaluation: Evaluation = {
      ...whole,
      about: { ...whole.about, study: { ...study, progress: { done: 0, planned: 0 }, rounds: { ...plan, finished } } },
      ratings: {
        criterion: column(ratings.criterion),
        rater: column(ratings.rater),
        unit: column(ratings.unit),
        score: Float64Array.from(given, (row) => ratings.score[row]),
        detail: [],
      },
    }
    const rounds = settleRounds(evaluation)!
    if (rounds.allSettled || finished === seats.length) return { evaluation, rounds }
    gone = rounds.droppable
  }
}
