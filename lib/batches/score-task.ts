import { ParaPanelError } from '@/core/error'
import { repairedJson } from '@/core/repair-text'
import { finishedResults } from '@/inference/interrupted'
import type { TextPair } from '@/inference/metrics/metric'
import { prepareMetric, type Uses } from '@/inference/metrics/prepare-metric'
import { scanOutputs, scanSources } from '../corpora/scan-outputs'
import { addVariant } from '../corpora/score-variants'
import { contextOf, outputsOfSource } from '../corpora/shown-scores'
import { asOutputs } from '../corpora/unchanged-sources'
import { db, Prisma, type Tx } from '../db/client'
import type { ScoreBasis } from '../db/generated/enums'
import { lockTexts } from '../operations/lock-texts'
import { isLasting } from './failure-reasons'
import { requireSignature, splitWork } from './split-work'
import type { Outcome, Task, TaskContext } from './task'

export type ScoreInput = { name: string; options: Record<string, unknown>; lowerTokenized: boolean }

const stepSizes = {
  nothing: { count: 1000, bytes: 500_000 },
  model: { count: 64, bytes: 24_000 },
  service: { count: 32, bytes: 24_000 },
}

const prepare = ({ lowerTokenized, ...request }: ScoreInput, { dataset, models, signal, onNotice }: TaskContext) =>
  prepareMetric(request, { lang: dataset.lang, models, lowerTokenized, signal, onNotice })

const basisOf = ({ references, rivals }: Uses): ScoreBasis => (rivals ? 'rivals' : references ? 'references' : 'pair')

/** The stored score of the output `o` under a signature. */
const storedScore = (signature: string, basis: ScoreBasis): Prisma.Sql => Prisma.sql`
  "Score" WHERE "pairId" = o."pairId" AND context = ${contextOf[basis]}
  AND "scorerId" = (SELECT id FROM "Scorer" WHERE signature = ${signature})`

/** Goes through the outputs `o` that are to be scored. */
type Scan = (read: (tx: Tx, outputs: Prisma.Sql) => Promise<void>) => Promise<void>

/**
 * What a data set has to score, each once, with those of one source together. `cached` ones need no scoring. The `id`
 * is that of a pair. If a score depends on more than its pair, it is that of an output.
 */
async function listScorable(scan: Scan, signature: string, basis: ScoreBasis) {
  type Row = { id: number; key: string; sourceTextId: number; bytes: number; cached: boolean }
  const found = new Map<string, Row>()
  await scan(async (tx, outputs) => {
    const rows = await tx.$queryRaw<Row[]>`
      SELECT ${basis === 'pair' ? Prisma.sql`p.id` : Prisma.sql`o.id`}, concat(p.id, ' ', ${contextOf[basis]}) AS key, p."sourceTextId",
        (SELECT sum(octet_length(body))::int FROM "Text" WHERE id IN (p."sourceTextId", p."outputTextId")) + ${
          basis === 'references'
            ? Prisma.sql`(SELECT octet_length("references"::text) FROM "Source" WHERE id = o."sourceId")`
            : Prisma.sql`0`
        } AS bytes,
        EXISTS (SELECT FROM ${storedScore(signature, basis)} AND value IS NOT NULL OFFSET 0) AS cached
      FROM ${outputs}, LATERAL (SELECT * FROM "Pair" WHERE id = o."pairId" OFFSET 0) p`
    for (const row of rows) found.set(row.key, row)
  })
  return [...found.values()].sort((a, b) => a.sourceTextId - b.sourceTextId || a.id - b.id)
}

type Unscored = TextPair & { pairId: number; context: string; item: string; note: string | null }

/** One statement reads the texts and their digest, so a score is never stored under other references than it had. */
function readUnscored(
  datasetId: string,
  ids: number[],
  signature: string,
  uses: Uses,
  outputOfId: Prisma.Sql,
): Promise<Unscored[]> {
  const basis = basisOf(uses)
  const outputs =
    basis === 'pair'
      ? Prisma.sql`
        SELECT wanted.id AS "pairId", (
          SELECT i.id FROM "Output" o, LATERAL (SELECT * FROM "Source" WHERE id = o."sourceId" OFFSET 0) i
          WHERE o."pairId" = wanted.id AND i."datasetId" = ${datasetId} LIMIT 1) AS "sourceId"`
      : outputOfId
  const references = Prisma.sql`(SELECT "references" FROM "Source" WHERE id = o."sourceId"),`
  const rivals = Prisma.sql`ARRAY(
    SELECT (SELECT body FROM "Text" WHERE id = (SELECT "outputTextId" FROM "Pair" WHERE id = r."pairId"))
    FROM ${outputsOfSource} AND r.id <> o.id ORDER BY r."pairId") AS rivals,`
  return db().$queryRaw`
    SELECT o."pairId", ${contextOf[basis]} AS context,
      (SELECT body FROM "Text" WHERE id = p."sourceTextId") AS source,
      (SELECT body FROM "Text" WHERE id = p."outputTextId") AS output,
      ${uses.references ? references : Prisma.empty} ${uses.rivals ? rivals : Prisma.empty}
      coalesce((SELECT item FROM "Source" WHERE id = o."sourceId"), '') AS item,
      (SELECT note FROM ${storedScore(signature, basis)}) AS note
    FROM unnest(${ids}::int[]) WITH ORDINALITY AS wanted(id, place), LATERAL (${outputs} OFFSET 0) o,
      LATERAL (SELECT * FROM "Pair" WHERE id = o."pairId" OFFSET 0) p
    WHERE NOT EXISTS (SELECT FROM ${storedScore(signature, basis)} AND value IS NOT NULL OFFSET 0)
    ORDER BY wanted.place`
}

/** `outputOfId` selects the output that stands for `wanted.id`, for a score that depends on more than its pair. */
async function scoreStep(
  input: ScoreInput,
  ids: number[],
  context: TaskContext,
  outputOfId: Prisma.Sql,
): Promise<Outcome> {
  const { signature, uses, scoreChunk } = await prepare(input, context)
  requireSignature(signature, context.signature)
  // Another batch may have scored some since this one was planned.
  const unscored = await readUnscored(context.dataset.id, ids, signature, uses, outputOfId)
  const pairs: typeof unscored = []
  const failures: { item: string; note: string }[] = []
  for (const pair of unscored) {
    if (pair.note !== null && isLasting(input.name, pair.note)) failures.push({ item: pair.item, note: pair.note })
    else pairs.push(pair)
  }
  const { finished, interruption } = await finishedResults(scoreChunk(pairs))
  for (const { result, at } of finished)
    if (result.counts === null) failures.push({ item: pairs[at].item, note: result.note })
  const found = finished.map(({ result: score, at }) => ({
    ...score,
    pairId: pairs[at].pairId,
    context: pairs[at].context,
    counts: score.counts ?? [],
  }))
  // Two outputs have the same key if their references became equal after the batch was planned.
  const scores = [...new Map(found.map((score) => [`${score.pairId} ${score.context}`, score])).values()]
  return {
    finished: scores.filter(({ value }) => value !== null).length,
    interruption,
    failures,
    async save(tx) {
      await lockTexts(tx, context.dataset.projectId)
      await tx.$executeRaw`
          INSERT INTO "Score" ("pairId", "scorerId", context, value, counts, note, detail)
          SELECT "pairId", (SELECT id FROM "Scorer" WHERE signature = ${signature}), context, value, counts, note, detail
          FROM jsonb_to_recordset(${repairedJson(scores)}::jsonb)
            AS found("pairId" int, context text, value float8, counts float8[], note text, detail jsonb)
          WHERE (SELECT true FROM "Pair" WHERE id = found."pairId")
          ON CONFLICT ("pairId", "scorerId", context) DO UPDATE
          SET value = EXCLUDED.value, counts = EXCLUDED.counts, note = EXCLUDED.note, detail = EXCLUDED.detail
          WHERE "Score".value IS NULL`
    },
  }
}

/**
 * Scores a data set's pairs with one metric. A pair that has a score under the same signature is not scored again.
 * Nor is one with a lasting reason in place of its score, but each batch reports it among its failures.
 */
export const scoreTask: Task<ScoreInput, number[]> = {
  name: 'score',
  unit: 'pairs',

  async plan(input, context) {
    const { metric, signature, uses } = await prepare(input, context)
    const datasetId = context.dataset.id
    const basis = basisOf(uses)
    const pairs = await listScorable((read) => scanOutputs({ datasetId }, read), signature, basis)
    const missing = pairs.filter(({ cached }) => !cached)
    return {
      signature,
      steps: splitWork(missing, stepSizes[metric.needs]),
      reused: pairs.length - missing.length,
      save: (tx) => addVariant(tx, datasetId, { metric: metric.name, signature, basis, request: input }),
    }
  },

  perform: (input, ids, context) =>
    scoreStep(input, ids, context, Prisma.sql`SELECT * FROM "Output" WHERE id = wanted.id`),
}

/** Scores the sources as if they were outputs, for the Source row of a table. `shown` is the signature of its column. */
export const scoreSourcesTask: Task<ScoreInput & { shown: string }, number[]> = {
  name: 'score-sources',
  unit: 'sources',

  async plan({ shown, ...input }, context) {
    const { metric, signature, uses } = await prepare(input, context)
    if (signature !== shown)
      throw new ParaPanelError(
        'conflict',
        `The outputs were scored with ${shown}, and that is now ${signature}. Score them again first.`,
      )
    const { id: datasetId, projectId } = context.dataset
    const scan: Scan = (read) =>
      scanSources(datasetId, async (tx, sources) => {
        await lockTexts(tx, projectId)
        await tx.$executeRaw`
          INSERT INTO "Pair" ("sourceTextId", "outputTextId")
          SELECT "textId", "textId" FROM ${asOutputs(sources)} WHERE "pairId" IS NULL ON CONFLICT DO NOTHING`
        await read(tx, asOutputs(sources))
      })
    const pairs = await listScorable(scan, signature, basisOf(uses))
    const missing = pairs.filter(({ cached }) => !cached)
    return { signature, steps: splitWork(missing, stepSizes[metric.needs]), reused: pairs.length - missing.length }
  },

  perform({ shown: _shown, ...input }, ids, context) {
    const source = Prisma.sql`(SELECT * FROM "Source" WHERE id = wanted.id) i`
    return scoreStep(input, ids, context, Prisma.sql`SELECT * FROM ${asOutputs(source)}`)
  },
}
