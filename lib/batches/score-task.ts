import { repairedJson } from '@/core/repair-text'
import { finishedResults } from '@/inference/interrupted'
import type { TextPair } from '@/inference/metrics/metric'
import { prepareMetric } from '@/inference/metrics/prepare-metric'
import { scanOutputs } from '../corpora/scan-outputs'
import { addVariant } from '../corpora/score-variants'
import { db } from '../db/client'
import { lockTexts } from '../operations/lock-texts'
import { isLasting } from './failure-reasons'
import { requireSignature, splitWork } from './split-work'
import type { Task, TaskContext } from './task'

export type ScoreInput = { name: string; options: Record<string, unknown>; lowerTokenized: boolean }

const stepSizes = {
  nothing: { count: 1000, bytes: 500_000 },
  model: { count: 64, bytes: 24_000 },
  service: { count: 32, bytes: 24_000 },
}

const prepare = ({ lowerTokenized, ...request }: ScoreInput, { dataset, models, signal, onNotice }: TaskContext) =>
  prepareMetric(request, { lang: dataset.lang, models, lowerTokenized, signal, onNotice })

/** A data set's distinct pairs, with those of one source together. `cached` ones need no scoring. */
async function listPairs(datasetId: string, signature: string) {
  type Row = { id: number; sourceTextId: number; bytes: number; cached: boolean }
  const pairs = new Map<number, Row>()
  await scanOutputs({ datasetId }, async (tx, outputs) => {
    const rows = await tx.$queryRaw<Row[]>`
      SELECT p.id, p."sourceTextId",
        (SELECT sum(octet_length(body))::int FROM "Text" WHERE id IN (p."sourceTextId", p."outputTextId")) AS bytes,
        EXISTS (
          SELECT FROM "Score" WHERE "pairId" = p.id AND "scorerId" = (SELECT id FROM "Scorer" WHERE signature = ${signature})
          AND value IS NOT NULL OFFSET 0
        ) AS cached
      FROM ${outputs}, LATERAL (SELECT * FROM "Pair" WHERE id = o."pairId" OFFSET 0) p`
    for (const row of rows) pairs.set(row.id, row)
  })
  return [...pairs.values()].sort((a, b) => a.sourceTextId - b.sourceTextId || a.id - b.id)
}

/**
 * Scores a data set's pairs with one metric. A pair that has a score under the same signature is not scored again.
 * Nor is one with a lasting reason in place of its score, but each batch reports it among its failures.
 */
export const scoreTask: Task<ScoreInput, number[]> = {
  name: 'score',
  unit: 'pairs',

  async plan(input, context) {
    const { metric, signature } = await prepare(input, context)
    const datasetId = context.dataset.id
    const pairs = await listPairs(datasetId, signature)
    const missing = pairs.filter(({ cached }) => !cached)
    return {
      signature,
      steps: splitWork(missing, stepSizes[metric.needs]),
      reused: pairs.length - missing.length,
      save: (tx) => addVariant(tx, datasetId, { metric: metric.name, signature, request: input }),
    }
  },

  async perform(input, pairIds, context) {
    const { signature, scoreChunk } = await prepare(input, context)
    requireSignature(signature, context.signature)
    // Another batch may have scored some since this one was planned.
    const unscored = await db().$queryRaw<(TextPair & { id: number; item: string; note: string | null })[]>`
      SELECT p.id,
        (SELECT body FROM "Text" WHERE id = p."sourceTextId") AS source,
        (SELECT body FROM "Text" WHERE id = p."outputTextId") AS output,
        coalesce((
          SELECT i.item FROM "Output" o, LATERAL (SELECT * FROM "Source" WHERE id = o."sourceId" OFFSET 0) i
          WHERE o."pairId" = p.id AND i."datasetId" = ${context.dataset.id} LIMIT 1
        ), '') AS item,
        (
          SELECT note FROM "Score"
          WHERE "pairId" = p.id AND "scorerId" = (SELECT id FROM "Scorer" WHERE signature = ${signature})
        ) AS note
      FROM "Pair" p
      WHERE p.id = ANY(${pairIds}::int[]) AND NOT EXISTS (
        SELECT FROM "Score" WHERE "pairId" = p.id AND value IS NOT NULL
        AND "scorerId" = (SELECT id FROM "Scorer" WHERE signature = ${signature})
      ) ORDER BY p."sourceTextId", p.id`
    const pairs: typeof unscored = []
    const failures: { item: string; note: string }[] = []
    for (const pair of unscored) {
      if (pair.note !== null && isLasting(input.name, pair.note)) failures.push({ item: pair.item, note: pair.note })
      else pairs.push(pair)
    }
    const { finished, interruption } = await finishedResults(scoreChunk(pairs))
    for (const { result, at } of finished)
      if (result.counts === null) failures.push({ item: pairs[at].item, note: result.note })
    const scores = finished.map(({ result: score, at }) => ({
      ...score,
      pairId: pairs[at].id,
      counts: score.counts ?? [],
    }))
    return {
      finished: scores.filter(({ value }) => value !== null).length,
      interruption,
      failures,
      async save(tx) {
        await lockTexts(tx, context.dataset.projectId)
        await tx.$executeRaw`
          INSERT INTO "Score" ("pairId", "scorerId", value, counts, note, detail)
          SELECT "pairId", (SELECT id FROM "Scorer" WHERE signature = ${signature}), value, counts, note, detail
          FROM jsonb_to_recordset(${repairedJson(scores)}::jsonb)
            AS found("pairId" int, value float8, counts float8[], note text, detail jsonb)
          WHERE (SELECT true FROM "Pair" WHERE id = found."pairId")
          ON CONFLICT ("pairId", "scorerId", context) DO UPDATE
          SET value = EXCLUDED.value, counts = EXCLUDED.counts, note = EXCLUDED.note, detail = EXCLUDED.detail
          WHERE "Score".value IS NULL`
      },
    }
  },
}
