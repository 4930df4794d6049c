import type { RatedCriterion } from '../../ratings/criterion'
import type { MetricColumn } from '../../ratings/evaluation'
import { tieKey } from '../../stats/levels'
import { measureOf } from '../measure-of'

/**
 * A metric prefers more of what it measures. Where the question is about meaning, a metric of diversity such as
 * self-BLEU prefers the text that is closer to the source. Nothing here is fitted to the ratings.
 */
export function preferredScore({ more, measures }: MetricColumn, criterion: RatedCriterion): 'higher' | 'lower' {
  const turned = measures === 'diversity' && measureOf(criterion, criterion.name) === 'meaning'
  return (more === 'lower') === turned ? 'higher' : 'lower'
}

/** Gives 1 if a metric prefers the first of two units, 0 if the second, a half for equal scores, and NaN for no score. */
export function metricChoice(
  metric: MetricColumn,
  criterion: RatedCriterion,
): (first: number, second: number) => number {
  const { values } = metric
  const direction = preferredScore(metric, criterion) === 'higher' ? 1 : -1
  return (first, second) => (1 + direction * Math.sign(tieKey(values[first]) - tieKey(values[second]))) / 2
}
