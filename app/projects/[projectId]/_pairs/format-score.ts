import type { MetricInfo } from '@/lib/corpora/dataset-metrics'
import { fixed } from '@/lib/stats/format'

/** Three places for a score that ends at 1, and one for the rest. */
export const formatScore = (value: number, { range }: Pick<MetricInfo, 'range'>): string =>
  fixed(value, range[1] !== null && range[1] <= 2 ? 3 : 1)

export const scoreReading = ({ more, measures }: MetricInfo): string =>
  `${more === 'higher' ? 'Higher' : 'Lower'} is more ${measures}`
