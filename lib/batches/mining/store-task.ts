import { prepareMetric } from '@/inference/metrics/prepare-metric'
import { addPairs } from '../../corpora/add-pairs'
import { addColumnNames } from '../../corpora/dataset-columns'
import { inTransaction } from '../../corpora/destination'
import { Extras } from '../../corpora/extras'
import { db } from '../../db/client'
import type { Task } from '../task'
import { listChunks, readChunk, removeSpentChunks, type MineInput } from './mining-store'

/** The name of the system that holds the mined pairs, which may have been changed before a retry. */
async function systemName(datasetId: string): Promise<string> {
  const { signature } = await db().mining.findUniqueOrThrow({ where: { datasetId } })
  return (await db().system.findFirst({ where: { datasetId, signature } }))?.name ?? 'mined'
}

/** Moves the pairs into the data set a chunk at a time, each with the cosine that the search found as its score. */
export const storeTask: Task<MineInput, { start: number }> = {
  name: 'store',
  unit: 'pairs',

  async plan({ options }, { dataset: { id: datasetId, lang }, models }) {
    const mining = await db().mining.findUniqueOrThrow({ where: { datasetId } })
    const { signature } = await prepareMetric({ name: 'cosine', options: { model: options.model } }, { lang, models })
    await removeSpentChunks(datasetId)
    const name = await systemName(datasetId)
    const chunks = await listChunks(datasetId, 'pairs')
    return {
      signature,
      steps: chunks.map(({ start, size }) => ({ work: { start }, size })),
      reused: await db().output.count({ where: { system: { datasetId, name } } }),
      async save(tx) {
        await tx.system.createMany({
          data: { datasetId, name, signature: mining.signature },
          skipDuplicates: true,
        })
        await tx.scorer.createMany({ data: { metric: 'cosine', signature }, skipDuplicates: true })
      },
    }
  },

  async perform(_input, { start }, { dataset, signature }) {
    const pairs = await readChunk(dataset.id, 'pairs', start)
    const system = await systemName(dataset.id)
    const records = pairs.map(({ source, output, sourceArticle, outputArticle }, at) => {
      const line = start + at + 1
      return {
        file: dataset.name,
        line,
        item: String(line),
        system,
        source,
        output,
        detail: { sourceArticle, outputArticle },
        columns: { source_article: sourceArticle, output_article: outputArticle },
      }
    })
    return {
      async save(tx) {
        const extras = new Extras(dataset.id, { ofSource: (column) => column === 'source_article' })
        await addPairs(await inTransaction(tx, dataset), records, extras)
        await addColumnNames(tx, dataset.id, [...extras.columnNames])
        await tx.$executeRaw`
          INSERT INTO "Score" ("pairId", "scorerId", value, counts)
          SELECT o."pairId", (SELECT id FROM "Scorer" WHERE signature = ${signature}), cosine, ARRAY[cosine]
          FROM unnest(${records.map(({ item }) => item)}::text[], ${pairs.map(({ cosine }) => cosine)}::float8[]) AS found(item, cosine)
          JOIN "Source" i ON i."datasetId" = ${dataset.id} AND i.item = found.item
          JOIN "Output" o ON o."sourceId" = i.id
          ON CONFLICT DO NOTHING`
        await tx.miningChunk.deleteMany({ where: { datasetId: dataset.id, kind: 'pairs', start } })
      },
    }
  },
}
