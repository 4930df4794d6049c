import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { describeCut, parseRange } from '@/inference/mining/cuts'
import { datasetMetrics } from '../../corpora/dataset-metrics'
import { datasetInput, findDataset, freeDatasetName } from '../../corpora/find-dataset'
import { pairCondition, pairFilterFields } from '../../corpora/pair-filter'
import { transaction } from '../../db/client'
import { lockTexts } from '../../operations/lock-texts'
import type { Actor } from '../../projects/actor'
import { requireRole } from '../../projects/require-role'
import { findMining } from './get-mining'

export const selectPairsInput = datasetInput.extend({ range: pairFilterFields.range })

export const selectPairsReply = z.object({ id: z.string(), pairs: z.int() })

/** Makes a data set of the mined pairs whose scores lie in the ranges. It shares their texts and scores. */
export async function selectPairs(
  actor: Actor,
  input: z.input<typeof selectPairsInput>,
): Promise<z.output<typeof selectPairsReply>> {
  const { projectId, datasetId, range } = parseInput(selectPairsInput, input)
  await requireRole(actor, projectId, 'researcher')
  await findDataset({ projectId, datasetId })
  const condition = pairCondition(datasetId, { system: [], range }, await datasetMetrics(datasetId))
  const cuts = range.flatMap((text) => parseRange(text) ?? []).map(describeCut)

  return transaction(async (tx) => {
    await lockTexts(tx, projectId)
    const { dataset: from, selections } = await findMining({ projectId, datasetId }, tx)
    const name = await freeDatasetName(tx, projectId, `${from.name}, filtered`)
    const origin = `Pairs of ${from.name}${cuts.length > 0 ? ` with ${cuts.join(', ')}` : ''}`
    const { id } = await tx.dataset.create({ data: { projectId, name, lang: from.lang, origin } })
    const pairs = await tx.$executeRaw`
      WITH kept AS (
        SELECT o.*, s.name, s.signature, i.item, i."textId"
        FROM "Output" o JOIN "System" s ON s.id = o."systemId" JOIN "Source" i ON i.id = o."sourceId" WHERE ${condition}
      ), systems AS (
        INSERT INTO "System" ("datasetId", name, signature) SELECT DISTINCT ${id}::text, name, signature FROM kept RETURNING id, name
      ), sources AS (
        INSERT INTO "Source" ("datasetId", item, "textId")
        SELECT DISTINCT ON ("sourceId") ${id}::text, item, "textId" FROM kept ORDER BY "sourceId" RETURNING id, item
      )
      INSERT INTO "Output" ("sourceId", "systemId", "pairId", flag, note, provenance, detail)
      SELECT sources.id, systems.id, "pairId", flag, note, provenance, detail
      FROM kept JOIN sources USING (item) JOIN systems USING (name) ORDER BY kept.id`
    if (pairs === 0) throw new ParaPanelError('invalid', 'No pair lies in these ranges.')
    await tx.$executeRaw`
      INSERT INTO "DatasetScorer" ("datasetId", metric, "scorerId", request)
      SELECT ${id}::text, metric, "scorerId", request FROM "DatasetScorer" WHERE "datasetId" = ${datasetId}`
    await tx.mining.update({ where: { datasetId }, data: { selections: [...selections, { datasetId: id, range }] } })
    return { id, pairs }
  })
}
