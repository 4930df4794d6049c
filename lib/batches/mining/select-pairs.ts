import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { describeCut, parseRange } from '@/inference/mining/cuts'
import { datasetMetrics } from '../../corpora/dataset-metrics'
import { reveal } from '../../corpora/destination'
import { datasetInput, findDataset, freeDatasetName } from '../../corpora/find-dataset'
import { pairCondition, pairFilterFields } from '../../corpora/pair-filter'
import { findOutputIds } from '../../corpora/scan-outputs'
import { db, Prisma } from '../../db/client'
import { lockTexts } from '../../operations/lock-texts'
import { runOperation, type Operation } from '../../operations/operation'
import { writeInSteps } from '../../operations/steps'
import type { Actor } from '../../projects/actor'
import { requireRole } from '../../projects/require-role'
import { findMining, requireMinedSystem } from './get-mining'

export const selectPairsInput = datasetInput.extend({ range: pairFilterFields.range })

export const selectPairsReply = z.object({ id: z.string(), pairs: z.int() })

/** Copies outputs into another data set, with their sources and systems. All three keep their order. Returns the copies' ids. */
async function copyOutputs({ step, expect, advance }: Operation, outputIds: number[], toId: string): Promise<number[]> {
  const chosen = (ids: number[]) => Prisma.sql`
    (SELECT * FROM "Output" WHERE id = ANY((SELECT ${ids}::int[])::int[]) OFFSET 0) o`
  const [sourceIds, systemIds] = [new Set<number>(), new Set<number>()]
  await writeInSteps(step, outputIds, async (tx, ids) => {
    const rows = await tx.$queryRaw<{ sourceId: number; systemId: number }[]>`
      SELECT "sourceId", "systemId" FROM ${chosen(ids)}`
    for (const { sourceId, systemId } of rows) {
      sourceIds.add(sourceId)
      systemIds.add(systemId)
    }
  })
  expect(sourceIds.size + outputIds.length)
  await step(
    (tx) => tx.$executeRaw`
      INSERT INTO "System" ("datasetId", name, signature)
      SELECT ${toId}::text, name, signature FROM "System" WHERE id = ANY(${[...systemIds]}::int[]) ORDER BY id`,
  )
  const inOrder = [...sourceIds].sort((a, b) => a - b)
  await writeInSteps(step, inOrder, async (tx, ids) => {
    await tx.$executeRaw`
      INSERT INTO "Source" ("datasetId", item, "textId", "references", columns)
      SELECT ${toId}::text, item, "textId", "references", columns FROM "Source" WHERE id = ANY((SELECT ${ids}::int[])::int[]) ORDER BY id`
    advance(ids.length)
  })
  const copies: number[] = []
  await writeInSteps(step, outputIds, async (tx, ids) => {
    const rows = await tx.$queryRaw<{ id: number }[]>`
      INSERT INTO "Output" ("sourceId", "systemId", "pairId", flag, note, provenance, detail, columns)
      SELECT
        (SELECT id FROM "Source" WHERE "datasetId" = ${toId} AND item = (SELECT item FROM "Source" WHERE id = o."sourceId")),
        (SELECT id FROM "System" WHERE "datasetId" = ${toId} AND name = (SELECT name FROM "System" WHERE id = o."systemId")),
        "pairId", flag, note, provenance, detail, columns
      FROM ${chosen(ids)} ORDER BY o.id RETURNING id`
    for (const { id } of rows) copies.push(id)
    advance(ids.length)
  })
  return copies.sort((a, b) => a - b)
}

/** `copies` are the ids of the outputs' copies, in the same order. */
async function copyOwnScores(
  { step }: Operation,
  outputIds: number[],
  copies: number[],
  { fromId, toId }: { fromId: string; toId: string },
): Promise<void> {
  const metrics = await db().ownMetric.findMany({ where: { datasetId: fromId, hidden: false }, orderBy: { id: 'asc' } })
  if (metrics.length === 0) return
  for (const { id, name, lowerIsBetter } of metrics) {
    const copy = await step((tx) => tx.ownMetric.create({ data: { datasetId: toId, name, lowerIsBetter } }))
    await writeInSteps(
      step,
      [...outputIds.keys()],
      (tx, places) => tx.$executeRaw`
      INSERT INTO "OwnScore" ("outputId", "metricId", value)
      SELECT copy, ${copy.id}, value
      FROM unnest(${places.map((at) => outputIds[at])}::int[], ${places.map((at) => copies[at])}::int[]) AS o(id, copy),
        LATERAL (SELECT value FROM "OwnScore" WHERE "outputId" = o.id AND "metricId" = ${id} LIMIT 1) c`,
    )
  }
}

/** Makes a data set of the mined pairs whose scores lie in the ranges. It shares their texts and scores. */
export async function selectPairs(
  actor: Actor,
  input: z.input<typeof selectPairsInput>,
): Promise<z.output<typeof selectPairsReply>> {
  const { projectId, datasetId, range } = parseInput(selectPairsInput, input)
  await requireRole(actor, projectId, 'researcher')
  const { dataset: from } = await findMining({ projectId, datasetId })
  const condition = pairCondition(
    { system: [await requireMinedSystem(datasetId)], range },
    await datasetMetrics(datasetId),
  )
  const cuts = range.flatMap((text) => parseRange(text) ?? []).map(describeCut)
  const origin = `Pairs of ${from.name}${cuts.length > 0 ? ` with ${cuts.join(', ')}` : ''}`

  const label = `Saving pairs of ${from.name}`
  return runOperation(
    { kind: 'corpora', targetId: projectId, projectId, userId: actor.id, label },
    async (operation) => {
      const outputIds = await findOutputIds({ datasetId }, condition)
      if (outputIds.length === 0) throw new ParaPanelError('invalid', 'No pair lies in these ranges.')
      const { id } = await operation.step(async (tx) => {
        await lockTexts(tx, projectId)
        const { columnNames } = await findDataset({ projectId, datasetId }, tx)
        const name = await freeDatasetName(tx, projectId, `${from.name}, filtered`)
        return tx.dataset.create({ data: { projectId, name, lang: from.lang, origin, columnNames, hiddenFrom: 0 } })
      })
      const copies = await copyOutputs(operation, outputIds, id)
      await copyOwnScores(operation, outputIds, copies, { fromId: datasetId, toId: id })
      await operation.step(async (tx) => {
        await tx.$executeRaw`
        INSERT INTO "DatasetScorer" ("datasetId", metric, "scorerId", request)
        SELECT ${id}::text, metric, "scorerId", request FROM "DatasetScorer" WHERE "datasetId" = ${datasetId}`
        await tx.$executeRaw`
        INSERT INTO "ScoreVariant" ("datasetId", "scorerId", request)
        SELECT ${id}::text, "scorerId", request FROM "ScoreVariant" WHERE "datasetId" = ${datasetId}`
        const { selections } = await findMining({ projectId, datasetId }, tx)
        await tx.mining.update({
          where: { datasetId },
          data: { selections: [...selections, { datasetId: id, range }] },
        })
        await reveal(tx, id)
      })
      return { id, pairs: outputIds.length }
    },
  )
}
