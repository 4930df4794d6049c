import { z } from 'zod'
import { metrics } from '@/inference/metrics/list'
import type { ListedMetric } from '@/inference/metrics/listed-metric'
import { db } from '../db/client'

/** A metric as plain data, for pages and the API. */
export const metricInfoSchema = z.object({
  name: z.string(),
  label: z.string(),
  description: z.string(),
  measures: z.enum(['diversity', 'meaning', 'coherence', 'fluency', 'quality']),
  more: z.enum(['higher', 'lower']),
  range: z.tuple([z.number().nullable(), z.number().nullable()]),
  needs: z.enum(['nothing', 'model', 'service']),
})
export type MetricInfo = z.output<typeof metricInfoSchema>

export const metricInfo = ({ name, label, description, measures, more, range, needs }: ListedMetric): MetricInfo => ({
  name,
  label,
  description,
  measures,
  more,
  range,
  needs,
})

export const datasetMetricSchema = metricInfoSchema.extend({ scorerId: z.int(), signature: z.string() })
export type DatasetMetric = z.output<typeof datasetMetricSchema>

/** The metrics that a data set has been scored with, in the order of the list of metrics. */
export async function datasetMetrics(datasetId: string): Promise<DatasetMetric[]> {
  const scorers = await db().datasetScorer.findMany({ where: { datasetId }, include: { scorer: true } })
  return metrics.flatMap((metric) => {
    const scorer = scorers.find((candidate) => candidate.metric === metric.name)?.scorer
    return scorer ? [{ ...metricInfo(metric), scorerId: scorer.id, signature: scorer.signature }] : []
  })
}
