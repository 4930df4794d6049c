import { mine } from '@/inference/mining/mine'
import type { MiningOptions } from '@/inference/mining/options'
import { addPairs } from '../../corpora/add-pairs'
import { readSources } from '../../corpora/read-sources'
import { db } from '../../db/client'
import type { Task } from '../task'

export type MineInput = { fromDatasetId: string; options: MiningOptions }

const SYSTEM = 'mined'

/** Fills the run's data set with the near pairs among another's articles. */
export const mineTask: Task<MineInput, { articles: number }> = {
  name: 'mine',
  unit: 'articles',

  async plan({ fromDatasetId, options }, { dataset, models }) {
    await models.identify(options.model)
    const articles = await db().source.count({ where: { datasetId: fromDatasetId } })
    const mined = await db().system.count({ where: { datasetId: dataset.id, name: SYSTEM } })
    return mined ? { steps: [], reused: articles } : { steps: [{ work: { articles }, size: articles }] }
  },

  async perform({ fromDatasetId, options }, _work, { dataset, models }) {
    async function* articles() {
      for await (const { item, text, detail } of readSources(fromDatasetId))
        yield { ...(detail as object), id: item, text }
    }
    const { signature, pairs, funnel, notices } = await mine(articles, { lang: dataset.lang, options, models })
    const records = pairs.map(({ source, output, ...detail }, at) => {
      return { file: dataset.name, line: at + 1, item: String(at + 1), system: SYSTEM, source, output, detail }
    })
    return {
      report: { funnel, notices },
      async save(tx) {
        await tx.system.create({ data: { datasetId: dataset.id, name: SYSTEM, signature } })
        await addPairs(tx, dataset, records)
      },
    }
  },
}
