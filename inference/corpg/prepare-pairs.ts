import { ParaPanelError } from '@/core/error'
import { seededRandom } from '@/core/random'
import { orderScorer } from '../generators/ordering/order-scorer'
import { formatSignature } from '../signature'
import { appendDocuments, beginDataset, DATASET_FILE, readDocuments, type DatasetDocument, type Part } from './dataset'
import { drawGraph, verdictsByDistance } from './draw-graphs'
import { inOwnFolder } from './files'
import { DOCUMENTS_PER_CHUNK, type PrepareRequest } from './prepare-dataset'
import { samplePairs, type ReadyPair } from './sample-pairs'
import type { Rejection } from './sift-pairs'

export interface PairsRequest extends Omit<PrepareRequest, 'texts' | 'rewriter' | 'onFailure'> {
  pairs: AsyncIterable<ReadyPair> | Iterable<ReadyPair>
}

export interface PreparedPairs extends Record<Part, number> {
  pairs: { read: number; used: number; rejected: Partial<Record<Rejection, number>> }
  /** The share of wrong edges between sentences 1, 2 and more places apart. Null without real documents. */
  errorRates: number[] | null
}

async function heldIn(folder: string, part: Part): Promise<Map<string, DatasetDocument>> {
  const held = new Map<string, DatasetDocument>()
  for await (const document of readDocuments(folder, part)) held.set(document.id, document)
  return held
}

/** Builds a data set from ready-made pairs. The order model runs only on the validation documents, and nothing rewrites. */
export async function preparePairs(request: PairsRequest): Promise<PreparedPairs> {
  const { folder, lang, seed, models, orderModel, orderLabel } = request
  const { train, validation, realOrder, read, rejected } = await samplePairs(request.pairs, request)
  if (train.length === 0) {
    const fit = read - Object.values(rejected).reduce((sum, count) => sum + count, 0)
    const advice = 'Give more pairs, or hold out fewer with --validation.'
    const found = `Of ${read} pairs, ${fit} are fit to train on`
    throw new ParaPanelError(
      'invalid',
      `${found}, which leaves nothing after the documents that are held out for validation (${validation.length}). ${advice}`,
    )
  }

  return inOwnFolder(folder, DATASET_FILE, async () => {
    const scorer = realOrder && (await orderScorer({ models, lang, seed, options: { orderModel, orderLabel } }))
    await beginDataset(request, validation, {
      generator: formatSignature('pairs', 1, { read }),
      graph: formatSignature('drawn-graph', 1, scorer ? scorer.fields : {}),
    })
    const drawn = (id: string, size: number, verdicts: number[][]) => drawGraph(size, verdicts, seededRandom(seed, id))

    const judged = await heldIn(folder, 'validation')
    const open = validation.filter(({ id }) => !judged.has(id))
    while (open.length > 0) {
      const chunk = open.splice(0, DOCUMENTS_PER_CHUNK)
      const graphs = scorer
        ? await scorer.probabilities(chunk.map(({ sentences }) => sentences))
        : chunk.map(({ id, sentences }) => drawn(id, sentences.length, verdictsByDistance([])))
      const documents = chunk.map(({ id, sentences }, at) => ({ id, source: sentences, probabilities: graphs[at] }))
      await appendDocuments(folder, 'validation', documents)
      for (const document of documents) judged.set(document.id, document)
      request.onProgress?.(judged.size, validation.length)
    }

    const verdicts = verdictsByDistance(scorer ? [...judged.values()] : [])
    const held = await heldIn(folder, 'train')
    const added = train
      .filter(({ id }) => !held.has(id))
      .map((document) => ({ ...document, probabilities: drawn(document.id, document.source.length, verdicts) }))
    await appendDocuments(folder, 'train', added)
    const all = [...held.values(), ...added]
    return {
      train: all.length,
      validation: judged.size,
      pairs: { read, used: all.reduce((sum, { source }) => sum + source.length, 0), rejected },
      errorRates: scorer ? verdicts.map((found) => found.filter((p) => p < 0.5).length / found.length) : null,
    }
  })
}
