import { mean, shuffle } from 'simple-statistics'
import { ParaPanelError } from '@/core/error'
import { seededRandom } from '@/core/random'
import { columnOfOutput } from '../corpora/dataset-columns'
import { datasetMetrics, type DatasetMetric } from '../corpora/dataset-metrics'
import { shown } from '../corpora/shown'
import { scoresOfOutput } from '../corpora/shown-scores'
import { db, Prisma } from '../db/client'
import type { Design, Sample } from './design'

export interface Candidate {
  sourceId: number
  outputIds: number[]
  /** The mean of its outputs' scores on the metric to stratify by. */
  score?: number
  /** Its value in the column to stratify by. */
  value?: string
  /** Sources of one stratum have the same chance. */
  stratum?: string
}

const PAGE = 5000

const refuse = (path: string, message: string): never => {
  throw new ParaPanelError('invalid', message, [{ path: `design.${path}`, message }])
}

/** What the names of a design stand for in its data set. */
interface Resolved {
  systemIds: number[]
  /** These two are in the order of the filters, with what to stratify by after them. */
  metrics: DatasetMetric[]
  columns: string[]
  assist: DatasetMetric[]
}

async function resolve(datasetId: string, { sample, assist = [] }: Design): Promise<Resolved> {
  const systems = await db().system.findMany({ where: { datasetId, ...shown } })
  const idOf = (name: string): number =>
    systems.find((system) => system.name === name)?.id ??
    refuse('sample.systems', `The data set has no system “${name}”.`)
  const known = await datasetMetrics(datasetId)
  const metricOf = (metric: string, path: string): DatasetMetric =>
    known.find(({ name }) => name === metric) ?? refuse(path, `The data set has no ${metric} scores. Score it first.`)
  const { columnNames } = await db().dataset.findUniqueOrThrow({ where: { id: datasetId } })
  const columnOf = (column: string, path: string): string =>
    columnNames.includes(column) ? column : refuse(path, `The data set has no column “${column}”.`)
  const { filters, stratify, where = [], stratifyBy } = sample
  return {
    systemIds: sample.systems.length > 0 ? [...new Set(sample.systems)].map(idOf) : systems.map(({ id }) => id),
    metrics: [
      ...filters.map(({ metric }, index) => metricOf(metric, `sample.filters.${index}.metric`)),
      ...(stratify ? [metricOf(stratify.metric, 'sample.stratify.metric')] : []),
    ],
    columns: [
      ...where.map(({ column }, index) => columnOf(column, `sample.where.${index}.column`)),
      ...(stratifyBy ? [columnOf(stratifyBy, 'sample.stratifyBy')] : []),
    ],
    assist: [...new Set(assist)].map((metric) => metricOf(metric, 'assist')),
  }
}

type OutputRow = [id: number, sourceId: number, textId: number, scores: (number | null)[], values: (string | null)[]]

/** The sources with at least one output that passes the filters, in the order of the data set. */
async function findCandidates(
  sample: Sample,
  { systemIds, metrics, columns }: Resolved,
  leftOut: Set<number>,
): Promise<Candidate[]> {
  const { filters, stratify, where = [], stratifyBy } = sample
  const values =
    columns.length > 0 ? Prisma.sql`ARRAY[${Prisma.join(columns.map(columnOfOutput))}]` : Prisma.sql`'{}'::text[]`
  const text = leftOut.size > 0 ? Prisma.sql`(SELECT "textId" FROM "Source" WHERE id = o."sourceId")` : Prisma.sql`0`
  const bySource = new Map<number, Candidate & { scores: number[] }>()
  for (let after = 0, more = true; more;) {
    const [{ page }] = await db().$queryRaw<{ page: string | null }[]>`
      SELECT json_agg(json_build_array(o.id, o."sourceId", ${text}, ${scoresOfOutput(metrics)}, ${values}) ORDER BY o.id)::text AS page
      FROM (SELECT * FROM "Output" o WHERE o."systemId" = ANY(${systemIds}::int[]) AND o.id > ${after}
        AND o.id < (SELECT "hiddenFrom" FROM "System" WHERE id = o."systemId") ORDER BY o.id LIMIT ${PAGE}) o`
    const rows = JSON.parse(page ?? '[]') as OutputRow[]
    for (const [id, sourceId, textId, scores, values] of rows) {
      if (leftOut.has(textId)) continue
      // A missing score is NaN, which passes no filter.
      const score = (at: number): number => scores[at] ?? NaN
      const passes =
        filters.every(({ min, max }, at) => score(at) >= (min ?? -Infinity) && score(at) <= (max ?? Infinity)) &&
        where.every((filter, at) => filter.values.includes(values[at] ?? ''))
      if (!passes || (stratify && Number.isNaN(score(filters.length)))) continue
      const value = stratifyBy && (values[where.length] ?? '')
      const entry = bySource.get(sourceId) ?? { sourceId, outputIds: [], scores: [], value }
      if (entry.value !== value)
        refuse(
          'sample.stratifyBy',
          `“${stratifyBy}” differs between the outputs of one source, and sources are drawn whole.`,
        )
      entry.outputIds.push(id)
      if (stratify) entry.scores.push(score(filters.length))
      bySource.set(sourceId, entry)
    }
    more = rows.length === PAGE
    after = rows.at(-1)?.[0] ?? after
  }
  return [...bySource.values()]
    .filter(({ outputIds }) => !sample.complete || outputIds.length === systemIds.length)
    .sort((a, b) => a.sourceId - b.sourceId)
    .map(({ scores, ...candidate }) => ({ ...candidate, score: scores.length > 0 ? mean(scores) : undefined }))
}

/**
 * Takes turns between the strata, so that every prefix is as even as they allow. A stratum is one of `bins` equally
 * wide stretches of the score's range, together with one value of the column.
 */
export function stratify(candidates: Candidate[], bins: number): Candidate[] {
  const scores = candidates.map(({ score }) => score ?? 0)
  const low = scores.reduce((a, b) => Math.min(a, b), Infinity)
  const width = (scores.reduce((a, b) => Math.max(a, b), -Infinity) - low) / bins || 1
  const taken = new Map<string, number>()
  return candidates
    .map((candidate, index) => {
      const stratum = `${Math.min(bins - 1, Math.floor((scores[index] - low) / width))} ${candidate.value ?? ''}`
      const turn = taken.get(stratum) ?? 0
      taken.set(stratum, turn + 1)
      return { candidate: { ...candidate, stratum }, turn }
    })
    .sort((a, b) => a.turn - b.turn)
    .map(({ candidate }) => candidate)
}

/**
 * Every eligible source, in the seeded order in which a sample takes them, and the scores that are to assist.
 * `leftOut` holds the ids of texts whose sources are not eligible.
 */
export async function drawSample(
  datasetId: string,
  design: Design,
  leftOut: Set<number>,
): Promise<{ candidates: Candidate[]; assist: DatasetMetric[] }> {
  const { sample, seed } = design
  const resolved = await resolve(datasetId, design)
  const shuffled = shuffle(await findCandidates(sample, resolved, leftOut), seededRandom('sample', seed))
  const candidates = sample.stratify || sample.stratifyBy ? stratify(shuffled, sample.stratify?.bins ?? 1) : shuffled
  const strata = new Set(candidates.map(({ stratum }) => stratum)).size
  if (sample.stratifyBy && strata > sample.size)
    refuse(
      'sample.stratifyBy',
      `“${sample.stratifyBy}” makes ${strata} groups, which is more than the sample has sources.`,
    )
  return { candidates, assist: resolved.assist }
}
