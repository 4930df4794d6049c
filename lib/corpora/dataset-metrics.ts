import { metrics } from '@/inference/metrics/list'
import type { ListedMetric } from '@/inference/metrics/listed-metric'
import { db } from '../db/client'

/** A metric as plain data, for pages and the API. */
export type MetricInfo = Pick<ListedMetric, 'name' | 'label' | 'description' | 'measures' | 'more' | 'range' | 'needs'>

export const metricInfo = ({ name, label, description, measures, more, range, needs }: ListedMetric): MetricInfo => ({
  name,
  label,
  description,
  measures,
  more,
  range,
  needs,
})

export interface DatasetMetric extends MetricInfo {
  scorerId: number
  signature: string
}

/** The metrics that a data set has been scored with, in the order of the list of metrics. */
export async function datasetMetrics(datasetId: string): Promise<DatasetMetric[]> {
  const scorers = await db().datasetScorer.findMany({ where: { datasetId }, include: { scorer: true } })
  return metrics.flatMap((metric) => {
    const scorer = scorers.find((candidate) => candidate.metric === metric.name)?.scorer
    return scorer ? [{ ...metricInfo(metric), scorerId: scorer.id, signature: scorer.signature }] : []
  })
}
