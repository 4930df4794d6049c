import type { PositionBias } from '@/inference/metrics/judge/details'
import { datasetMetrics, type DatasetMetric } from '../../corpora/dataset-metrics'
import { shownScores, type RememberedOutput } from '../../corpora/shown-scores'
import type { MetricColumn, MetricInfo } from '../evaluation'
import { setFinding } from '../metric-column'

const OUTPUTS_PER_QUERY = 500

export const emptyColumn = ({ name, label, signature, measures, more }: MetricInfo, length: number): MetricColumn => ({
  name,
  label,
  signature,
  measures,
  more,
  values: new Float64Array(length).fill(NaN),
})

/** The scores that a data set shows now for outputs that a study remembers. */
export async function loadScores(
  datasetId: string | null,
  outputs: RememberedOutput[],
  { wanted = () => true, bias }: { wanted?: (metric: DatasetMetric) => boolean; bias?: PositionBias },
): Promise<MetricColumn[]> {
  if (!datasetId) return []
  const metrics = (await datasetMetrics(datasetId)).filter(wanted)
  const columns = metrics.map((metric) => emptyColumn(metric, outputs.length))
  for (let from = 0; from < outputs.length && metrics.length > 0; from += OUTPUTS_PER_QUERY) {
    const page = await shownScores(datasetId, metrics, outputs.slice(from, from + OUTPUTS_PER_QUERY))
    for (const [offset, scores] of page.entries()) {
      for (const [at, score] of scores.entries()) {
        if (score) setFinding(columns[at], from + offset, score)
        bias?.add(score?.detail)
      }
    }
  }
  return columns
}
