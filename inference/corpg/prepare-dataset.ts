import { ParaPanelError } from '@/core/error'
import type { Generator } from '../generators/generator'
import { orderScorer } from '../generators/ordering/order-scorer'
import { prepareGenerator } from '../generators/prepare-generator'
import type { Models } from '../models/models'
import { formatSignature } from '../signature'
import { appendDocuments, beginDataset, DATASET_FILE, readDocuments, type Dataset, type Part } from './dataset'
import { inOwnFolder } from './files'
import { sampleDocuments, type SampledDocument, type Sampling } from './sample-documents'

export interface PrepareRequest extends Sampling, Pick<Dataset, 'orderModel' | 'orderLabel'> {
  texts: AsyncIterable<string> | Iterable<string>
  folder: string
  /** Paraphrases one sentence at a time. */
  rewriter: { generator: Generator; options: Record<string, unknown> }
  models: Models
  onProgress?: (done: number, total: number) => void
  onFailure?: (sentence: string, note: string) => void
}

export interface Prepared extends Record<Part, number> {
  /** Of the work done in this run. */
  added: Record<Part, number>
  sentences: number
  unchanged: number
  seconds: { rewriting: number; graphs: number }
}

/** Enough to fill a model's batches, and little to lose when a run is interrupted. */
export const DOCUMENTS_PER_CHUNK = 16

/**
 * Builds the pseudo-paraphrase data set of section 3.1.2, with the probabilities of equation 1. Documents that the
 * folder holds already are not made again, so a second run finishes or enlarges the first.
 */
export async function prepareDataset(request: PrepareRequest): Promise<Prepared> {
  const { folder, lang, seed, models, orderModel, orderLabel, sentences, validation } = request
  const { generator, options } = request.rewriter
  const sample = await sampleDocuments(request.texts, request)
  if (sample.train.length === 0) {
    const found = `The texts give ${sample.validation.length} documents of ${sentences.least} sentences or more`
    throw new ParaPanelError('invalid', `${found}, and none to train on after ${validation} for validation.`)
  }

  return inOwnFolder(folder, DATASET_FILE, async () => {
    const scorer = await orderScorer({ models, lang, seed, options: { orderModel, orderLabel } })
    const { signature, generateChunk } = await prepareGenerator(generator, { lang, seed, models, options })
    const graph = formatSignature('graph', 1, scorer.fields)
    await beginDataset(request, sample.validation, { generator: signature, graph })

    const seconds = { rewriting: 0, graphs: 0 }
    const prepared: Prepared = {
      train: 0,
      validation: 0,
      added: { train: 0, validation: 0 },
      sentences: 0,
      unchanged: 0,
      seconds,
    }
    async function timed<Result>(stage: keyof typeof seconds, work: () => Promise<Result>): Promise<Result> {
      const started = performance.now()
      return work().finally(() => (seconds[stage] += (performance.now() - started) / 1000))
    }

    async function rewritten(chunk: SampledDocument[]) {
      const originals = chunk.flatMap((document) => document.sentences)
      const results = await timed('rewriting', () => generateChunk(originals))
      results.forEach((result, at) => result.output === null && request.onFailure?.(originals[at], result.note))
      prepared.sentences += originals.length
      prepared.unchanged += results.filter(({ output }, at) => output === originals[at]).length
      return chunk.flatMap(({ id, sentences: target }) => {
        const source = results.splice(0, target.length).flatMap(({ output }) => (output ? [output] : []))
        return source.length === target.length ? [{ id, source, target }] : []
      })
    }

    const chunks: { part: Part; chunk: SampledDocument[] }[] = []
    for (const part of ['validation', 'train'] as const) {
      const held = new Set<string>()
      for await (const { id } of readDocuments(folder, part)) held.add(id)
      prepared[part] = held.size
      const open = sample[part].filter(({ id }) => !held.has(id))
      while (open.length > 0) chunks.push({ part, chunk: open.splice(0, DOCUMENTS_PER_CHUNK) })
    }
    const total = chunks.reduce((sum, { chunk }) => sum + chunk.length, 0)
    let done = 0
    for (const { part, chunk } of chunks) {
      const texts =
        part === 'train' ? await rewritten(chunk) : chunk.map(({ id, sentences }) => ({ id, source: sentences }))
      const graphs = await timed('graphs', () => scorer.probabilities(texts.map(({ source }) => source)))
      const documents = texts.map((document, at) => ({ ...document, probabilities: graphs[at] }))
      await appendDocuments(folder, part, documents)
      prepared[part] += documents.length
      prepared.added[part] += documents.length
      request.onProgress?.((done += chunk.length), total)
    }
    if (prepared.train === 0) throw new ParaPanelError('invalid', 'No document could be paraphrased.')
    return prepared
  })
}
