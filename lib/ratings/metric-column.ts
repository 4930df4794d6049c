import { wordsOf } from '@/inference/metrics/judge/details'
import { metrics } from '@/inference/metrics/list'
import type { Evaluation, MetricColumn } from './evaluation'

export const knownMetric = (name: string) => metrics.find((metric) => metric.name === name)

/** A column without scores yet. If ParaPanel has a metric of that name, it says what the column measures. */
export function metricColumn(name: string, units: number, signature?: string): MetricColumn {
  const { label = name, measures, more } = knownMetric(name) ?? {}
  return { name, label, signature, measures, more, values: new Float64Array(units).fill(NaN) }
}

/** Sets one unit's score. Counts are kept only for a metric whose system score needs them. */
export function setScore(column: MetricColumn, unit: number, value: number, counts?: number[]): void {
  column.values[unit] = value
  if (!counts?.length || !(column.counts || knownMetric(column.name)?.pooled)) return
  column.counts ??= { width: counts.length, values: new Float64Array(counts.length * column.values.length) }
  column.counts.values.set(counts, unit * column.counts.width)
}

/** Sets what one of ParaPanel's metrics found for a unit: its score, or the words of a judge of categories. */
export function setFinding(
  column: MetricColumn,
  unit: number,
  { value, counts, detail }: { value: number | null; counts: number[] | null; detail?: unknown },
): void {
  const words = wordsOf(detail)
  if (words !== undefined) {
    ;(column.words ??= [])[unit] = words
    // Its label in a data set's tables speaks of a share, which this column does not hold.
    column.label = knownMetric(column.name)?.label ?? column.name
  } else if (value !== null) setScore(column, unit, value, counts ?? undefined)
}

export const countsOf = ({ counts }: MetricColumn, unit: number): Float64Array | undefined =>
  counts?.values.subarray(unit * counts.width, (unit + 1) * counts.width)

/** Adds columns of scores. One with a name that is already there takes its place. */
export function withMetrics(evaluation: Evaluation, columns: MetricColumn[]): Evaluation {
  const byName = new Map([...evaluation.metrics, ...columns].map((column) => [column.name, column]))
  return { ...evaluation, metrics: [...byName.values()] }
}
