import { mean, shuffle } from 'simple-statistics'
import { ParaPanelError } from '@/core/error'
import { seededRandom } from '@/core/random'
import { shown } from '../corpora/shown'
import { db } from '../db/client'
import type { Design, Sample } from './design'

export interface Candidate {
  sourceId: number
  outputIds: number[]
  /** The mean of its outputs' scores on the metric to stratify by. */
  score?: number
}

const PAGE = 5000

const refuse = (path: string, message: string): never => {
  throw new ParaPanelError('invalid', message, [{ path: `design.sample.${path}`, message }])
}

/** The ids of the chosen systems, and of the scorers that the sample depends on. */
async function resolve(
  datasetId: string,
  sample: Sample,
): Promise<{ systemIds: number[]; scorers: Map<string, number> }> {
  const systems = await db().system.findMany({ where: { datasetId, ...shown } })
  const idOf = (name: string): number =>
    systems.find((system) => system.name === name)?.id ?? refuse('systems', `The data set has no system “${name}”.`)
  const known = await db().datasetScorer.findMany({ where: { datasetId } })
  const scorerOf = (metric: string, path: string): [string, number] => [
    metric,
    known.find((row) => row.metric === metric)?.scorerId ??
      refuse(path, `The data set has no ${metric} scores. Score it first.`),
  ]
  const scorers = new Map(sample.filters.map(({ metric }, index) => scorerOf(metric, `filters.${index}.metric`)))
  if (sample.stratify) scorers.set(...scorerOf(sample.stratify.metric, 'stratify.metric'))
  return {
    systemIds: sample.systems.length > 0 ? [...new Set(sample.systems)].map(idOf) : systems.map(({ id }) => id),
    scorers,
  }
}

/** The sources with at least one output that passes the filters, in the order of the data set. */
async function findCandidates(datasetId: string, sample: Sample): Promise<Candidate[]> {
  const { systemIds, scorers } = await resolve(datasetId, sample)
  const bySource = new Map<number, { outputIds: number[]; scores: number[] }>()
  for (let after = 0, more = true; more;) {
    const rows = await db().$queryRaw<{ id: number; sourceId: number; scores: Record<number, number | null> | null }[]>`
      SELECT o.id, o."sourceId",
        (SELECT json_object_agg(s."scorerId", s.value) FROM "Score" s
         WHERE s."pairId" = o."pairId" AND s."scorerId" = ANY(${[...scorers.values()]}::int[])) AS scores
      FROM "Output" o WHERE o."systemId" = ANY(${systemIds}::int[]) AND o.id > ${after}
        AND o.id < (SELECT "hiddenFrom" FROM "System" WHERE id = o."systemId") ORDER BY o.id LIMIT ${PAGE}`
    for (const { id, sourceId, scores } of rows) {
      // A missing score is NaN, which passes no filter.
      const score = (metric: string): number => scores?.[scorers.get(metric) ?? -1] ?? NaN
      const passes = sample.filters.every(
        ({ metric, min, max }) => score(metric) >= (min ?? -Infinity) && score(metric) <= (max ?? Infinity),
      )
      if (!passes || (sample.stratify && Number.isNaN(score(sample.stratify.metric)))) continue
      const entry = bySource.get(sourceId) ?? { outputIds: [], scores: [] }
      entry.outputIds.push(id)
      if (sample.stratify) entry.scores.push(score(sample.stratify.metric))
      bySource.set(sourceId, entry)
    }
    more = rows.length === PAGE
    after = rows.at(-1)?.id ?? after
  }
  return [...bySource]
    .filter(([, { outputIds }]) => !sample.complete || outputIds.length === systemIds.length)
    .sort(([a], [b]) => a - b)
    .map(([sourceId, { outputIds, scores }]) => ({
      sourceId,
      outputIds,
      score: scores.length > 0 ? mean(scores) : undefined,
    }))
}

/** Takes turns between equally wide bins of the score's range, so that every prefix is as even as the bins allow. */
export function stratify(candidates: Candidate[], bins: number): Candidate[] {
  const scores = candidates.map(({ score }) => score ?? 0)
  const low = scores.reduce((a, b) => Math.min(a, b), Infinity)
  const width = (scores.reduce((a, b) => Math.max(a, b), -Infinity) - low) / bins || 1
  const taken = new Array<number>(bins).fill(0)
  return candidates
    .map((candidate, index) => ({
      candidate,
      turn: taken[Math.min(bins - 1, Math.floor((scores[index] - low) / width))]++,
    }))
    .sort((a, b) => a.turn - b.turn)
    .map(({ candidate }) => candidate)
}

/** Every eligible source, in the seeded order in which a sample takes them. */
export async function drawSample(datasetId: string, { sample, seed }: Design): Promise<Candidate[]> {
  const shuffled = shuffle(await findCandidates(datasetId, sample), seededRandom('sample', seed))
  return sample.stratify ? stratify(shuffled, sample.stratify.bins) : shuffled
}
