import { prepareEmbedding, type PreparedEmbedding } from '@/inference/mining/prepare-embedding'
import type { ModelIdentity } from '@/inference/models/models'
import { formatSignature } from '@/inference/signature'
import { findDataset } from '../../corpora/find-dataset'
import { db } from '../../db/client'
import { requireSignature } from '../split-work'
import type { Task } from '../task'
import { listChunks, readChunk, type MineInput } from './mining-store'

const signatureOf = (model: ModelIdentity) => formatSignature('embed', 1, { model })

/** The sentences of a chunk that have no vector yet. */
async function unembedded(fromDatasetId: string, datasetId: string, start: number, { keyOf }: PreparedEmbedding) {
  const sentences = (await readChunk(datasetId, 'sentences', start)).map(({ text }) => ({ text, key: keyOf(text) }))
  const known = await db().$queryRaw<{ key: string }[]>`
    SELECT key FROM "SentenceVector" WHERE "datasetId" = ${fromDatasetId} AND key = ANY(${sentences.map(({ key }) => key)}::text[])`
  const keys = new Set(known.map(({ key }) => key))
  return sentences.filter(({ key }) => !keys.has(key))
}

/** Embeds the sentences that no earlier batch on these articles has embedded, a chunk per step. */
export const embedTask: Task<MineInput, { start: number }> = {
  name: 'embed',
  unit: 'sentences',

  async plan({ fromDatasetId, options }, { dataset, models, signal }) {
    const embedding = await prepareEmbedding(options.model, { lang: dataset.lang, models, signal })
    const steps = []
    let reused = 0
    for (const { start, size } of await listChunks(dataset.id, 'sentences')) {
      signal.throwIfAborted()
      const { length } = await unembedded(fromDatasetId, dataset.id, start, embedding)
      if (length > 0) steps.push({ work: { start }, size: length })
      reused += size - length
    }
    return { steps, reused, signature: signatureOf(embedding.model) }
  },

  async perform({ fromDatasetId, options }, { start }, { dataset, models, signature, signal }) {
    const embedding = await prepareEmbedding(options.model, { lang: dataset.lang, models, signal })
    requireSignature(signatureOf(embedding.model), signature)
    const sentences = await unembedded(fromDatasetId, dataset.id, start, embedding)
    const vectors = await embedding.embedChunk(sentences.map(({ text }) => text))
    const data = vectors.map((vector) => ({ datasetId: fromDatasetId, ...vector }))
    return {
      async save(tx) {
        await findDataset({ projectId: dataset.projectId, datasetId: fromDatasetId }, tx)
        await tx.sentenceVector.createMany({ data, skipDuplicates: true })
      },
    }
  },
}
