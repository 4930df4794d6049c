import { z } from 'zod'
import { metrics } from '@/inference/metrics/list'
import { type ListedMetric, withTraits } from '@/inference/metrics/listed-metric'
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

export const datasetMetricSchema = metricInfoSchema.extend({
  scorerId: z.int().describe('The id of its scorer, or of the own metric. The two are counted separately.'),
  signature: z.string(),
  basis: z
    .enum(['pair', 'references', 'rivals', 'own'])
    .describe('What a score depends on besides the two texts. `own` scores were uploaded by a researcher.'),
})
export type DatasetMetric = z.output<typeof datasetMetricSchema>

/** The metric, if a system's score on it comes from summed counts and is not the mean over its outputs. */
export const pooledMetric = ({ name, basis }: Pick<DatasetMetric, 'name' | 'basis'>): ListedMetric | undefined =>
  basis === 'own' ? undefined : metrics.find((metric) => metric.name === name && metric.pooled)

/** An uploaded score counts as a measure of quality, so `more` says which way is better. */
export const ownMetricInfo = (name: string, lowerIsBetter: boolean): MetricInfo => ({
  name,
  label: name,
  description: `Uploaded scores. ${lowerIsBetter ? 'Lower' : 'Higher'} is better.`,
  measures: 'quality',
  more: lowerIsBetter ? 'lower' : 'higher',
  range: [null, null],
  needs: 'nothing',
})

/** The metrics that a data set has been scored with, in the order of the list of metrics, and then its own scores. */
export async function datasetMetrics(datasetId: string): Promise<DatasetMetric[]> {
  const scorers = await db().datasetScorer.findMany({ where: { datasetId }, include: { scorer: true } })
  const computed = metrics.flatMap((metric): DatasetMetric[] => {
    const { scorer, request } = scorers.find((candidate) => candidate.metric === metric.name) ?? {}
    if (!scorer) return []
    const options = (request as { options?: unknown } | null)?.options
    return [
      {
        ...metricInfo(withTraits(metric, options)),
        scorerId: scorer.id,
        signature: scorer.signature,
        basis: scorer.basis,
      },
    ]
  })
  const own = await db().ownMetric.findMany({ where: { datasetId, hidden: false }, orderBy: { id: 'asc' } })
  return computed.concat(
    own.map(({ id, name, lowerIsBetter }) => ({
      ...ownMetricInfo(name, lowerIsBetter),
      scorerId: id,
      signature: `${name}|uploaded`,
      basis: 'own',
    })),
  )
}
