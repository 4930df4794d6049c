import type { MetricColumn } from '../ratings/evaluation'
import type { CriterionPanel } from './criterion-panel'

/** The rated units that have a score from each of the metrics, in columns. */
export function scoredRows({ panel, means }: CriterionPanel, ...metrics: MetricColumn[]) {
  const unit = panel.unitId
    .map((_, at) => at)
    .filter((at) => metrics.every(({ values }) => !Number.isNaN(values[panel.unitId[at]])))
  const column = (valueOf: (unit: number) => number) =>
    new Float64Array(unit.length).map((_, row) => valueOf(unit[row]))
  return {
    unit,
    source: unit.map((at) => panel.source[at]),
    human: column((at) => means[at]),
    scores: metrics.map(({ values }) => column((at) => values[panel.unitId[at]])),
  }
}
