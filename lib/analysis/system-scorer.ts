import type { MetricColumn } from '../ratings/evaluation'
import { knownMetric } from '../ratings/metric-column'

/** What a unit adds to its system's score, and how the sums of n units become that score. */
export function systemScorer({ name, values, counts }: MetricColumn) {
  const metric = knownMetric(name)
  if (counts && metric) {
    return {
      width: counts.width,
      shares: counts.values,
      score: (sums: Float64Array) => metric.systemScore([[...sums]]),
    }
  }
  return { width: 1, shares: values, score: (sums: Float64Array, n: number) => sums[0] / n }
}
