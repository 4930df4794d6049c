import type { RememberedOutput } from '../../corpora/shown-scores'
import { db } from '../../db/client'
import { poolRows, type PoolRow } from '../../studies/frozen-pool'
import { readPlan } from '../../studies/study-plan'
import type { Evaluation, MetricColumn } from '../evaluation'
import { withMetrics } from '../metric-column'
import { emptyColumn, loadScores } from './load-scores'

const UNITS_PER_QUERY = 2000

const keyOf = (item: string, system: string): string => `${item}\0${system}`

/** Every output that the sample was drawn from, with the scores that the launch kept. */
async function wholePool(
  studyId: string,
  { withSample, rounds }: { withSample: boolean; rounds: number },
): Promise<PoolRow[]> {
  const pages: PoolRow[][] = []
  for await (const page of poolRows(studyId)) pages.push(page)
  for (let after = 0; !withSample;) {
    const units = await db().unit.findMany({
      // Those of an extension were drawn from the pool, and are still in it.
      where: { studyId, id: { gt: after }, round: { lte: rounds } },
      select: { id: true, item: true, systems: true, pairId: true },
      orderBy: { id: 'asc' },
      take: UNITS_PER_QUERY,
    })
    if (units.length === 0) break
    pages.push(
      units.flatMap(({ item, systems, pairId }) => systems.map((system): PoolRow => [item, system, pairId, []])),
    )
    after = units[units.length - 1].id
  }
  return pages.flat()
}

/** The launch's copy counts. Where scoring was still going on then, the same scorer's later values fill its gaps. */
function frozenOver(frozen: MetricColumn, live: MetricColumn | undefined): MetricColumn {
  if (!live || live.signature !== frozen.signature) return frozen
  const values = frozen.values.map((value, at) => (Number.isNaN(value) ? live.values[at] : value))
  return {
    ...frozen,
    values,
    counts: values.every((value, at) => Object.is(value, live.values[at])) ? live.counts : undefined,
  }
}

/**
 * Adds the scores of a study's unrated texts: those that were named before the launch, and the `chosen` ones as the
 * data set has them now. A pool can be a thousand times the ratings, so no other scores are read.
 */
export async function withPool(evaluation: Evaluation, studyId: string, chosen: string[]): Promise<Evaluation> {
  const { datasetId, plan: stored } = await db().study.findUniqueOrThrow({ where: { id: studyId } })
  const plan = readPlan(stored)
  if (!plan || plan.assist.length + chosen.length === 0) return evaluation
  const { units } = evaluation
  const rows = await wholePool(studyId, { withSample: plan.assist.length > 0, rounds: plan.rounds?.seats.length ?? 1 })
  const rated = new Map(
    units.flatMap(({ item, systems }, unit) => systems.map((system) => [keyOf(item, system), unit] as const)),
  )
  const unrated = rows.filter(([item, system]) => !rated.has(keyOf(item, system)))

  const frozen = plan.assist.map((metric, at) => {
    const ofRated = emptyColumn(metric, units.length)
    for (const [item, system, , scores] of rows) {
      const unit = rated.get(keyOf(item, system))
      if (unit !== undefined && Number.isNaN(ofRated.values[unit])) ofRated.values[unit] = scores[at] ?? NaN
    }
    return { ofRated, ofUnrated: { ...ofRated, values: Float64Array.from(unrated, (row) => row[3][at] ?? NaN) } }
  })
  const named = (columns: MetricColumn[], name: string) => columns.find((column) => column.name === name)
  const copies = frozen.map(({ ofUnrated }) => ofUnrated)
  const outputs = unrated.map(([item, system, pairId]): RememberedOutput => ({ item, system, pairId }))
  const live = await loadScores(datasetId, outputs, {
    wanted: ({ name }) => named(copies, name)?.values.some(Number.isNaN) ?? chosen.includes(name),
  })
  const metrics = [
    ...copies.map((copy) => frozenOver(copy, named(live, copy.name))),
    ...live.filter(({ name }) => !named(copies, name)),
  ].map(({ counts, words, ...column }) => column)
  return {
    ...withMetrics(
      evaluation,
      frozen.map(({ ofRated }) => frozenOver(ofRated, named(evaluation.metrics, ofRated.name))),
    ),
    pool:
      unrated.length > 0
        ? { units: outputs.map(({ item, system }) => ({ item, systems: [system] })), metrics }
        : undefined,
  }
}
