import { ParaPanelError } from '../error'
import type { Metric } from './metric'

export const metrics: Metric[] = []

export function findMetric(name: string): Metric {
  const metric = metrics.find((candidate) => candidate.name === name)
  if (metric) return metric
  const known = metrics.map((candidate) => candidate.name).join(', ')
  throw new ParaPanelError('invalid', `There is no metric "${name}". Choose from: ${known}.`)
}
