import { PositionBias } from '@/inference/metrics/judge/details'
import { countedRatings } from '../../annotation/counted-ratings'
import { datasetMetrics } from '../../corpora/dataset-metrics'
import { shownScores } from '../../corpora/shown-scores'
import { db } from '../../db/client'
import { countSeats } from '../../studies/count-seats'
import { studyOf } from '../../studies/open-study'
import type { Evaluation, MetricColumn, Unit } from '../evaluation'
import { metricColumn, setFinding } from '../metric-column'
import { RatingLog } from '../rating-log'
import { procedureOf } from './procedure'
import { reportedRaters } from './stream-ratings'

const PAIRS_PER_QUERY = 500

/** Reads a study a page at a time, so that the database is never held for long. Permission has been checked. */
export async function loadStudy(studyId: string): Promise<Evaluation> {
  const study = studyOf(await db().study.findUniqueOrThrow({ where: { id: studyId } }))
  const { design } = study
  const { seats, filledSeats } = study.status === 'draft' ? { seats: 0, filledSeats: 0 } : await countSeats(studyId)

  const log = new RatingLog()
  const pairIds = new Map<string, number>()
  const [items, systems] = [new Set<string>(), new Set<string>()]
  const place = { file: study.name, line: 0 }
  for await (const page of countedRatings(studyId, { includeExcluded: true })) {
    for (const { id, pairId, ratings, ...texts } of page) {
      items.add(texts.item)
      for (const system of texts.systems) systems.add(system)
      if (ratings.length === 0) continue
      const unit = log.addUnit({ ...texts, pair: String(id) })
      if (pairId !== null) pairIds.set(String(id), pairId)
      for (const rating of ratings) log.add({ ...rating, unit, system: '' }, place)
    }
  }
  // After the ratings, so that nobody who gave one is missing.
  for (const [name, rater] of await reportedRaters(study)) log.raters.set(name, rater)

  const { criteria } = design
  const { units, raters, ratings } = log.finish(criteria, 'refuse')
  const { status, fingerprint } = study
  const progress = { done: filledSeats, planned: seats }
  const bias = new PositionBias()
  const metrics = study.datasetId ? await loadScores(study.datasetId, units, pairIds, bias) : []
  return {
    about: {
      title: study.name,
      lang: study.textLang,
      notes: bias.sentences(),
      study: {
        status,
        fingerprint,
        ratersPerItem: design.ratersPerItem,
        sources: items.size,
        systems: [...systems].sort(),
        progress,
        procedure: procedureOf(design, items.size),
      },
    },
    criteria,
    raters,
    units,
    ratings,
    metrics,
  }
}

async function loadScores(
  datasetId: string,
  units: Unit[],
  pairIds: Map<string, number>,
  bias: PositionBias,
): Promise<MetricColumn[]> {
  const metrics = await datasetMetrics(datasetId)
  const columns = metrics.map(({ name, signature, label, measures, more }) => ({
    ...metricColumn(name, units.length, signature),
    label,
    measures,
    more,
  }))
  for (let from = 0; from < units.length && columns.length > 0; from += PAIRS_PER_QUERY) {
    const outputs = units
      .slice(from, from + PAIRS_PER_QUERY)
      .map(({ item, systems, pair = '' }) => ({ item, system: systems[0], pairId: pairIds.get(pair) ?? null }))
    for (const [offset, scores] of (await shownScores(datasetId, metrics, outputs)).entries()) {
      for (const [at, score] of scores.entries()) {
        if (score) setFinding(columns[at], from + offset, score)
        bias.add(score?.detail)
      }
    }
  }
  return columns
}
