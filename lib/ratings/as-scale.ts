import { bareScale, type RatedCriterion } from './criterion'
import type { Evaluation } from './evaluation'

/**
 * The scale on which a criterion's numbers lie. Penalties and ranks have none of their own, so theirs runs from 0 to
 * the whole number that covers the highest, and lower is better.
 */
export function asScale({ criteria, ratings }: Evaluation, criterion: number): RatedCriterion<'scale'> {
  const rated = criteria[criterion]
  if (rated.kind === 'scale') return rated
  const scores = ratings.score.filter((score, row) => ratings.criterion[row] === criterion && !Number.isNaN(score))
  const highest = scores.reduce((a, b) => Math.max(a, b), 1)
  const { name, label, question, showsSource, measures, onlyIf } = rated
  const decimals = scores.every(Number.isInteger) ? undefined : 1
  const scale = bareScale(name, [0, Math.ceil(highest)])
  return { ...scale, label, question, showsSource, measures, onlyIf, decimals, lowerIsBetter: true }
}
