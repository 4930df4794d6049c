import { ParaPanelError } from '@/core/error'
import type { Sentence } from '@/inference/mining/collect-sentences'
import { keepParaphrases, searchPairs } from '@/inference/mining/find-pairs'
import type { FunnelStep } from '@/inference/mining/funnel'
import { miningSignature } from '@/inference/mining/mine'
import { prepareEmbedding } from '@/inference/mining/prepare-embedding'
import { vectorsFromBytes, type Vectors } from '@/inference/mining/vectors'
import { db } from '../../db/client'
import type { Task, TaskContext } from '../task'
import { draftChunks, listChunks, readChunk, type MineInput } from './mining-store'

async function loadSentences(
  fromDatasetId: string,
  count: number,
  keyOf: (text: string) => string,
  { dataset, signal }: TaskContext,
) {
  const sentences: Sentence[] = []
  let vectors: Vectors = { data: new Float32Array(), dimensions: 1 }
  for (const { start } of await listChunks(dataset.id, 'sentences')) {
    signal.throwIfAborted()
    const chunk = await readChunk(dataset.id, 'sentences', start)
    const [{ bytes, found }] = await db().$queryRaw<{ bytes: Uint8Array; found: number }[]>`
      SELECT string_agg(vector, ''::bytea ORDER BY place) AS bytes, count(*)::int AS found
      FROM unnest(${chunk.map(({ text }) => keyOf(text))}::text[]) WITH ORDINALITY AS wanted(key, place)
      JOIN "SentenceVector" v ON v."datasetId" = ${fromDatasetId} AND v.key = wanted.key`
    if (found === 0 || found < chunk.length) {
      throw new ParaPanelError(
        'conflict',
        'Embeddings are missing: the articles were deleted, or workers have different models.',
      )
    }
    const data = vectorsFromBytes(bytes)
    const dimensions = data.length / found
    if (start === 0) vectors = { data: new Float32Array(count * dimensions), dimensions }
    vectors.data.set(data, start * dimensions)
    sentences.push(...chunk)
  }
  return { sentences, vectors }
}

/** Finds the pairs. It is one step, since it needs every vector in one worker's memory. */
export const searchTask: Task<MineInput, { count: number }> = {
  name: 'search',
  unit: 'sentences',

  async plan(_input, { dataset }) {
    const { funnel, signature } = await db().mining.findUniqueOrThrow({ where: { datasetId: dataset.id } })
    const count = (funnel as FunnelStep[]).findLast(({ unit }) => unit === 'sentences')?.left ?? 0
    return signature ? { steps: [], reused: count } : { steps: [{ work: { count }, size: count }] }
  },

  async perform({ fromDatasetId, options }, { count }, context) {
    const { id: datasetId, lang } = context.dataset
    const { model, keyOf } = await prepareEmbedding(options.model, { lang, models: context.models })
    const { sentences, vectors } = await loadSentences(fromDatasetId, count, keyOf, context)
    const matches = await searchPairs(vectors, options, () => context.signal.throwIfAborted())
    const { pairs, funnel } = keepParaphrases(matches, (position) => sentences[position], options.threshold)
    const publish = await draftChunks(context, 'pairs', pairs)
    return {
      async save(tx) {
        const earlier = (await tx.mining.findUniqueOrThrow({ where: { datasetId } })).funnel as FunnelStep[]
        const signature = miningSignature(lang, options, model, count)
        await tx.mining.update({ where: { datasetId }, data: { funnel: [...earlier, ...funnel], signature } })
        await publish(tx)
      },
    }
  },
}
