import { mean } from 'simple-statistics'
import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField, nameField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { formatRange, mergeCuts, type Cut } from '@/inference/mining/cuts'
import { keptSchema, suggestCuts, suggestionSchema, type RatedPair } from '@/inference/mining/suggest-cuts'
import { countedRatings } from '../../annotation/counted-ratings'
import { requireMinedSystem } from '../../batches/mining/get-mining'
import { datasetMetrics, type DatasetMetric } from '../../corpora/dataset-metrics'
import { datasetInput } from '../../corpora/find-dataset'
import { listPairs } from '../../corpora/list-pairs'
import { scanOutputs } from '../../corpora/scan-outputs'
import { scoreRows } from '../../corpora/shown-scores'
import { db } from '../../db/client'
import type { Actor } from '../../projects/actor'
import { listRatedSamples } from './rated-samples'

export const suggestStudyCutsInput = datasetInput.extend({
  studyId: idField,
  criterion: nameField.optional().describe('By default the study’s last.'),
  goodFrom: z
    .number()
    .optional()
    .describe('The least mean rating of a good pair. By default three quarters up the scale.'),
  share: z.number().gt(0).lt(1).default(0.8).describe('The share of good pairs to reach.'),
})

export const studyCutsSchema = z
  .object({
    criterion: z.string(),
    goodFrom: z.number(),
    share: z.number(),
    rated: keptSchema,
    suggestion: suggestionSchema
      .extend({ pairs: z.int(), total: z.int() })
      .nullable()
      .describe("None if no cuts reach the share. `pairs` of the data set's `total` pass the cuts."),
  })
  .meta({ id: 'StudyCuts' })
export type StudyCuts = z.output<typeof studyCutsSchema>

const FEWEST_RATED = 20
/** More would hold up the server, and hardly move the cuts. */
const MOST_RATED = 2000

/** For each pair of a system, the id of an output that has it. */
async function outputsByPair(datasetId: string, system: string): Promise<Map<number, number>> {
  const found = new Map<number, number>()
  await scanOutputs({ datasetId }, async (tx, outputs) => {
    const [{ ids }] = await tx.$queryRaw<{ ids: [pairId: number, id: number][] | null }[]>`
      SELECT json_agg(json_build_array(o."pairId", o.id)) AS ids FROM ${outputs} WHERE s.name = ${system}`
    for (const [pairId, id] of ids ?? []) found.set(pairId, id)
  })
  return found
}

async function ratedPairs(
  studyId: string,
  criterion: string,
  goodFrom: number,
  metrics: DatasetMetric[],
  mined: Map<number, number>,
): Promise<RatedPair[]> {
  const good = new Map<number, boolean>()
  for await (const units of countedRatings(studyId)) {
    for (const { pairId, ratings } of units) {
      const scores = ratings.filter((rating) => rating.criterion === criterion).map(({ score }) => score)
      if (pairId !== null && mined.has(pairId) && scores.length > 0 && good.size < MOST_RATED)
        good.set(pairId, mean(scores) >= goodFrom)
    }
  }
  const rated = [...good.keys()].sort((a, b) => a - b)
  const rows = await db().$queryRaw<{ pairId: number; values: Record<number, number | null> | null }[]>`
    SELECT o."pairId", (SELECT json_object_agg(at, value) FROM ${scoreRows(metrics)} c) AS values
    FROM unnest(${rated.map((pairId) => mined.get(pairId))}::int[]) AS wanted(id),
      LATERAL (SELECT * FROM "Output" WHERE id = wanted.id LIMIT 1) o ORDER BY o."pairId"`
  return rows.map(({ pairId, values }) => ({
    good: good.get(pairId)!,
    scores: Object.fromEntries(metrics.map(({ name }, at) => [name, values?.[at] ?? null])),
  }))
}

/** Score ranges under which a chosen share of a mined data set's pairs is good, going by a study of a sample. */
export async function suggestStudyCuts(actor: Actor, input: z.input<typeof suggestStudyCutsInput>): Promise<StudyCuts> {
  const { projectId, datasetId, studyId, share, ...asked } = parseInput(suggestStudyCutsInput, input)
  const sample = (await listRatedSamples(actor, { projectId, datasetId })).find((each) => each.studyId === studyId)
  if (!sample) throw new ParaPanelError('not-found', 'These pairs have no such launched study.')
  const criterion = sample.criteria.findLast(({ name }) => name === (asked.criterion ?? name))
  if (!criterion) throw new ParaPanelError('invalid', `The study has no criterion "${asked.criterion}".`)
  const goodFrom = asked.goodFrom ?? criterion.min + 0.75 * (criterion.max - criterion.min)

  const metrics = await datasetMetrics(datasetId)
  const system = [await requireMinedSystem(datasetId)]
  const mined = await outputsByPair(datasetId, system[0])
  const pairs = await ratedPairs(studyId, criterion.name, goodFrom, metrics, mined)
  if (pairs.length < FEWEST_RATED) {
    throw new ParaPanelError(
      'conflict',
      `Suggestions need ${FEWEST_RATED} rated pairs or more, and the study has ${pairs.length}.`,
    )
  }
  const rated = { kept: pairs.length, good: pairs.filter(({ good }) => good).length }
  const found = suggestCuts(
    pairs,
    metrics.map(({ name }) => name),
    share,
  )
  const answer = { criterion: criterion.name, goodFrom, share, rated }
  if (!found) return { ...answer, suggestion: null }

  const count = async (cuts: Cut[]) =>
    (await listPairs(actor, { projectId, datasetId, system, range: cuts.map(formatRange), limit: 1 })).total
  const cuts = mergeCuts([...sample.within, ...found.cuts])
  return { ...answer, suggestion: { ...found, cuts, pairs: await count(cuts), total: await count([]) } }
}
