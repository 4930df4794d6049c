import { ParaPanelError } from '@/core/error'
import { prepareMetric, type MetricRequest, type ScoringContext } from '@/inference/metrics/prepare-metric'
import { countReferences } from '@/inference/metrics/references'
import type { Evaluation, MetricColumn } from './evaluation'
import { metricColumn, setScore } from './metric-column'

const UNITS_PER_CHUNK = 512

export const hasTexts = ({ units }: Evaluation): boolean =>
  units.some((unit) => unit.source && unit.output !== undefined)

/** Scores the rated texts. A metric whose model or service is out of reach is left out, and the notes say so. */
export async function scoreUnits(
  evaluation: Evaluation,
  requests: MetricRequest[],
  context: ScoringContext,
  onProgress?: (done: number, total: number) => void,
): Promise<MetricColumn[]> {
  const { units, about } = evaluation
  if (requests.length > 0 && !hasTexts(evaluation)) {
    throw new ParaPanelError(
      'invalid',
      `${about.title}: metrics need a source and an output column. Map them, or give a file of scores.`,
    )
  }
  const pairs = units.flatMap(({ source, output, references }, unit) =>
    source && output !== undefined ? [{ source, output, references, unit }] : [],
  )
  const referenceCount = pairs.reduce(countReferences, undefined)
  const columns: MetricColumn[] = []
  for (const [index, request] of requests.entries()) {
    try {
      const { metric, signature, scoreChunk } = await prepareMetric(request, { ...context, referenceCount })
      if (metric.usesReferences && !referenceCount) {
        about.notes.push(`${metric.name} was left out, since the ratings have no references.`)
        continue
      }
      const column = metricColumn(metric.name, units.length, signature)
      for (let from = 0; from < pairs.length; from += UNITS_PER_CHUNK) {
        const chunk = pairs.slice(from, from + UNITS_PER_CHUNK)
        for (const [at, { value, counts }] of (await scoreChunk(chunk)).entries()) {
          if (value !== null) setScore(column, chunk[at].unit, value, counts)
        }
        onProgress?.(index * pairs.length + from + chunk.length, requests.length * pairs.length)
      }
      columns.push(column)
    } catch (error) {
      if (!(error instanceof ParaPanelError) || error.code !== 'unavailable') throw error
      about.notes.push(`${request.name} was left out. ${error.message}`)
    }
  }
  return columns
}
