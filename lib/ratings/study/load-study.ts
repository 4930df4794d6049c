import { PositionBias } from '@/inference/metrics/judge/details'
import { summarizeAdjudication } from '../../adjudication/summary'
import { countedRatings } from '../../annotation/counted-ratings'
import { db } from '../../db/client'
import { describePeople } from '../../pay/sum-up'
import { countSeats } from '../../studies/count-seats'
import { studyOf } from '../../studies/open-study'
import type { Evaluation } from '../evaluation'
import { historyInWords } from '../history'
import { RatingLog } from '../rating-log'
import { loadHistory } from './load-history'
import { loadScores } from './load-scores'
import { procedureByTopic, procedureOf } from './procedure'
import { repeatAgreement } from './repeat-agreement'
import { samplingOf } from './sampling'
import { reportedRaters } from './stream-ratings'
import { studyUnit } from './study-unit'

/** Reads a study a page at a time, so that the database is never held for long. Permission has been checked. */
export async function loadStudy(studyId: string): Promise<Evaluation> {
  const study = studyOf(await db().study.findUniqueOrThrow({ where: { id: studyId } }))
  const { design } = study
  const { seats, filledSeats } = study.status === 'draft' ? { seats: 0, filledSeats: 0 } : await countSeats(studyId)

  const log = new RatingLog()
  const pairIds = new Map<string, number>()
  const [items, systems] = [new Set<string>(), new Set<string>()]
  // Systems with one text tie in a comparison, even where that leaves nothing to show a rater.
  const compares = design.criteria.some(({ kind }) => kind === 'comparison')
  let weighted = false
  const place = { file: study.name, line: 0 }
  for await (const page of countedRatings(studyId, { includeExcluded: true })) {
    for (const counted of page) {
      const { id, item, pairId, ratings } = counted
      items.add(item)
      for (const system of counted.systems) systems.add(system)
      weighted ||= counted.chance !== null
      const tied = compares && counted.systems.length > 1 && counted.round <= study.openRound
      if (ratings.length === 0 && !tied) continue
      const unit = log.addUnit(studyUnit(counted, study))
      if (tied) log.keep(unit)
      if (pairId !== null) pairIds.set(String(id), pairId)
      for (const rating of ratings) log.add({ ...rating, unit, system: '' }, place)
    }
  }
  // After the ratings, so that nobody who gave one is missing.
  for (const [name, rater] of await reportedRaters(study)) log.raters.set(name, rater)

  const { criteria, guidelines, consent, quota, leaseMinutes } = design
  const { units, raters, ratings } = log.finish(criteria, 'refuse')
  const { status, fingerprint } = study
  const firstRelease = status !== 'draft' && study.plan === null
  const progress = { done: filledSeats, planned: seats }
  const bias = new PositionBias()
  const outputs = units.map(({ item, systems, pair = '' }) => ({
    item,
    system: systems[0],
    pairId: pairIds.get(pair) ?? null,
  }))
  const metrics = await loadScores(study.datasetId, outputs, { bias })
  const history = await loadHistory(study)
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
        procedure: [...procedureOf(design, items.size, firstRelease), ...historyInWords(history)],
        ...history,
        setup: {
          ...procedureByTopic(design, items.size, firstRelease),
          ...{ guidelines, consent, quota, leaseMinutes },
          questionnaire: design.questionnaire.map(({ question }) => question),
        },
        people: await describePeople(study),
        repeats: await repeatAgreement(study),
        adjudication: await summarizeAdjudication(study),
        ...samplingOf(study, items.size, weighted),
      },
    },
    criteria,
    raters,
    units,
    ratings,
    metrics,
  }
}
