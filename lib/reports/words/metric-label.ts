import type { ScaleResults } from '../../analysis/report'

export const metricLabel = ({ metrics }: Pick<ScaleResults, 'metrics'>, name: string): string =>
  metrics.find((metric) => metric.name === name)?.label ?? name
