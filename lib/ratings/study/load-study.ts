import { countedRatings } from '../../annotation/counted-ratings'
import { datasetMetrics } from '../../corpora/dataset-metrics'
import { db } from '../../db/client'
import { countSeats } from '../../studies/count-seats'
import { studyOf } from '../../studies/open-study'
import type { Evaluation, MetricColumn, Unit } from '../evaluation'
import { metricColumn, setScore } from '../metric-column'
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
  const { units, raters, ratings } = log.finish(
    criteria.map(({ name }) => name),
    'refuse',
  )
  const { status, fingerprint } = study
  const progress = { done: filledSeats, planned: seats }
  const metrics = study.datasetId ? await loadScores(study.datasetId, units, pairIds) : []
  return {
    about: {
      title: study.name,
      lang: study.textLang,
      notes: [],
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

async function loadScores(datasetId: string, units: Unit[], pairIds: Map<string, number>): Promise<MetricColumn[]> {
  const metrics = await datasetMetrics(datasetId)
  const columns = new Map(
    metrics.map(({ scorerId, name, signature }) => [scorerId, metricColumn(name, units.length, signature)]),
  )
  for (let from = 0; from < units.length && columns.size > 0; from += PAIRS_PER_QUERY) {
    const unitsOfPair = new Map<number, number[]>()
    units.slice(from, from + PAIRS_PER_QUERY).forEach(({ pair = '' }, offset) => {
      const pairId = pairIds.get(pair)
      if (pairId !== undefined) unitsOfPair.set(pairId, [...(unitsOfPair.get(pairId) ?? []), from + offset])
    })
    const scores = await db().score.findMany({
      where: { pairId: { in: [...unitsOfPair.keys()] }, scorerId: { in: [...columns.keys()] } },
      select: { pairId: true, scorerId: true, value: true, counts: true },
    })
    for (const { pairId, scorerId, value, counts } of scores) {
      if (value !== null)
        for (const unit of unitsOfPair.get(pairId)!) setScore(columns.get(scorerId)!, unit, value, counts)
    }
  }
  return [...columns.values()]
}
