import type { MetricColumn } from '../../ratings/evaluation'
import { tieKey } from '../../stats/levels'

/**
 * 1 if a metric prefers the first of two units, 0 if the second, a half for equal scores, and NaN if one has none.
 * Its direction is its own, and is not fitted to the ratings.
 */
export function metricChoice({ values, more }: MetricColumn, first: number, second: number): number {
  const gap = tieKey(values[first]) - tieKey(values[second])
  return (1 + Math.sign(more === 'lower' ? -gap : gap)) / 2
}
