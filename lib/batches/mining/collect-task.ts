import { collectSentences } from '@/inference/mining/collect-sentences'
import { findDataset } from '../../corpora/find-dataset'
import { readSources } from '../../corpora/read-sources'
import { countSources } from '../../corpora/shown'
import { db } from '../../db/client'
import type { Task } from '../task'
import { draftChunks, type MineInput } from './mining-store'

/** Filters, cleans and splits the articles. It is one step, since a duplicate can be anywhere in the corpus. */
export const collectTask: Task<MineInput, object> = {
  name: 'collect',
  unit: 'articles',

  async plan({ fromDatasetId }, { dataset }) {
    const size = await countSources(fromDatasetId)
    const { funnel } = await db().mining.findUniqueOrThrow({ where: { datasetId: dataset.id } })
    return (funnel as unknown[]).length > 0 ? { steps: [], reused: size } : { steps: [{ work: {}, size }] }
  },

  async perform({ fromDatasetId, options }, _work, context) {
    const { dataset, signal } = context
    await findDataset({ projectId: dataset.projectId, datasetId: fromDatasetId })
    async function* articles() {
      for await (const { item, text, detail } of readSources(fromDatasetId)) {
        signal.throwIfAborted()
        const { domain, url } = (detail ?? {}) as { domain?: string; url?: string }
        yield { id: item, text, domain: domain || url }
      }
    }
    const { sentences, funnel, notices } = await collectSentences(articles, dataset.lang, options)
    const publish = await draftChunks(context, 'sentences', sentences)
    return {
      async save(tx) {
        await publish(tx)
        await tx.mining.update({ where: { datasetId: dataset.id }, data: { funnel, notices } })
      },
    }
  },
}
