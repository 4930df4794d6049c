import type { MetricInfo } from '@/lib/corpora/dataset-metrics'
import { fixed } from '@/lib/stats/format'

/** Three places for a score that ends at 1, and one for the rest. An uploaded score has no range, so its size decides. */
export function formatScore(value: number, { range: [min, max] }: Pick<MetricInfo, 'range'>): string {
  const isSmall = max === null ? min === null && Math.abs(value) < 10 : max <= 2
  return fixed(value, isSmall ? 3 : 1)
}

export const scoreReading = ({ more, measures }: MetricInfo): string =>
  `${more === 'higher' ? 'Higher' : 'Lower'} is more ${measures}`
