import { ParaPanelError } from '@/core/error'
import { PositionBias } from '@/inference/metrics/judge/details'
import { prepareMetric, type MetricRequest, type ScoringContext } from '@/inference/metrics/prepare-metric'
import { countReferences } from '@/inference/metrics/references'
import { Rivals } from '@/inference/metrics/rivals'
import type { Evaluation, MetricColumn } from './evaluation'
import { metricColumn, setFinding } from './metric-column'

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
  const pairs = units.flatMap(({ item, source, output, references }, unit) =>
    source && output !== undefined ? [{ item, source, output, references, unit }] : [],
  )
  const referenceCount = pairs.reduce(countReferences, undefined)
  const columns: MetricColumn[] = []
  for (const [index, request] of requests.entries()) {
    try {
      const { metric, signature, uses, scoreChunk } = await prepareMetric(request, { ...context, referenceCount })
      if (metric.usesReferences && !referenceCount) {
        about.notes.push(`${metric.name} was left out, since the ratings have no references.`)
        continue
      }
      const column = { ...metricColumn(metric.name, units.length, signature), label: metric.label, more: metric.more }
      const [rivals, bias] = [new Rivals(), new PositionBias()]
      if (uses.rivals) for (const pair of pairs) for (const _system of units[pair.unit].systems) rivals.add(pair)
      for (let from = 0; from < pairs.length; from += UNITS_PER_CHUNK) {
        const chunk = pairs.slice(from, from + UNITS_PER_CHUNK)
        const asked = uses.rivals ? chunk.map((pair) => ({ ...pair, rivals: rivals.of(pair) })) : chunk
        for (const [at, score] of (await scoreChunk(asked)).entries()) {
          setFinding(column, chunk[at].unit, score)
          if (score.counts) bias.add(score.detail)
        }
        onProgress?.(index * pairs.length + from + chunk.length, requests.length * pairs.length)
      }
      columns.push(column)
      about.notes.push(...bias.sentences())
    } catch (error) {
      if (!(error instanceof ParaPanelError) || error.code !== 'unavailable') throw error
      about.notes.push(`${request.name} was left out. ${error.message}`)
    }
  }
  return columns
}
