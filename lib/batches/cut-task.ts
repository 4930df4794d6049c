import { ParaPanelError } from '@/core/error'
import { cutDocuments } from '@/inference/text/cut-documents'
import { addTexts } from '../corpora/add-texts'
import { hideNewSources, inTransaction, reveal } from '../corpora/destination'
import { Extras } from '../corpora/extras'
import { findDataset, type DatasetRef } from '../corpora/find-dataset'
import { readSources } from '../corpora/read-sources'
import { countSources } from '../corpora/shown'
import type { TextRecord } from '../formats/read-texts'
import { settleAdditions } from '../operations/additions'
import { lockTexts } from '../operations/lock-texts'
import { runOperation } from '../operations/operation'
import type { Step } from '../operations/steps'
import type { Task } from './task'

/** Without `sentences`, the texts are copied whole, as a trial needs them. */
export type CutInput = { fromDatasetId: string; sentences?: number; limit?: number }

/** So few are stored in one transaction, and need not wait for an import's turn, unless they bring extra columns. A trial has no more. */
const FEW = 20

/** Stores the documents as an import does: in short steps, to appear all at once. Doing so twice adds nothing. */
function importDocuments(dataset: DatasetRef, documents: TextRecord[], signal: AbortSignal): Promise<void> {
  const { id, projectId, name } = dataset
  // It belongs to no user, because the batch shows its progress.
  const spec = { kind: 'corpora', targetId: projectId, projectId, userId: '', label: `Cutting ${name}` } as const
  return runOperation(spec, async (operation) => {
    const step: Step = (work) => {
      signal.throwIfAborted()
      return operation.step(work)
    }
    await step(async (tx) => {
      await lockTexts(tx, projectId)
      await findDataset({ projectId, datasetId: id }, tx)
      await hideNewSources(tx, id)
    })
    const extras = new Extras(id)
    await addTexts({ dataset, step, hides: true }, documents, { extras })
    await step(async (tx) => {
      await reveal(tx, id)
      await extras.accept(tx)
    })
    await settleAdditions(operation.step, projectId)
  })
}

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
    const { trial } = await findDataset({ projectId: dataset.projectId, datasetId: dataset.id })
    const documents: TextRecord[] = []
    for await (const { item, text, columns } of readSources(fromDatasetId)) {
      signal.throwIfAborted()
      const pieces = sentences ? cutDocuments(text, sentences, dataset.lang) : [text]
      for (const [at, piece] of pieces.slice(0, limit - documents.length).entries()) {
        const id = sentences ? `${item}#${at + 1}` : item
        documents.push({
          file: dataset.name,
          line: documents.length + 1,
          id,
          text: piece,
          columns: trial ? undefined : columns,
        })
      }
      if (documents.length >= limit) break
    }
    if (documents.length === 0) {
      throw new ParaPanelError(
        'invalid',
        `No text has ${sentences} sentences. Cut shorter documents, or use the texts whole.`,
      )
    }
    if (documents.length <= FEW && documents.every(({ columns = {} }) => Object.keys(columns).length === 0))
      return { save: async (tx) => addTexts(await inTransaction(tx, dataset), documents) }
    await importDocuments(dataset, documents, signal)
    return {}
  },
}
