import { ParaPanelError } from '@/core/error'
import { cutDocuments } from '@/inference/text/cut-documents'
import { addTexts } from '../corpora/add-texts'
import { inTransaction } from '../corpora/destination'
import { readSources } from '../corpora/read-sources'
import { countSources } from '../corpora/shown'
import type { TextRecord } from '../formats/read-texts'
import type { Task } from './task'

/** Without `sentences`, the texts are copied whole, as a trial needs them. */
export type CutInput = { fromDatasetId: string; sentences?: number; limit?: number }

/** Fills the batch's data set with documents of a fixed number of sentences, cut from another's articles. */
export const cutTask: Task<CutInput, { articles: number }> = {
  name: 'cut',
  unit: 'articles',

  async plan({ fromDatasetId }) {
    const articles = await countSources(fromDatasetId)
    if (articles === 0) throw new ParaPanelError('not-found', 'The articles have been deleted.')
    // One step, so that the documents keep the order of their articles however many workers there are.
    return { steps: [{ work: { articles }, size: articles }] }
  },

  async perform({ fromDatasetId, sentences, limit = Infinity }, _work, { dataset, signal }) {
    const documents: TextRecord[] = []
    for await (const { item, text } of readSources(fromDatasetId)) {
      signal.throwIfAborted()
      const pieces = sentences ? cutDocuments(text, sentences, dataset.lang) : [text]
      for (const [at, piece] of pieces.slice(0, limit - documents.length).entries()) {
        const id = sentences ? `${item}#${at + 1}` : item
        documents.push({ file: dataset.name, line: documents.length + 1, id, text: piece })
      }
      if (documents.length >= limit) break
    }
    if (documents.length === 0) {
      throw new ParaPanelError(
        'invalid',
        `No text has ${sentences} sentences. Cut shorter documents, or use the texts whole.`,
      )
    }
    return { save: async (tx) => addTexts(await inTransaction(tx, dataset), documents) }
  },
}
