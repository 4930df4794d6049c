import { z } from 'zod'
import { edgesFollowed } from '../generators/corpg/coverage'
import { decodingOptions, paraphrase, planOrders } from '../generators/corpg/paraphrase'
import { countMoves } from '../generators/ordering/find-order'
import { orderScorer } from '../generators/ordering/order-scorer'
import { findFault } from '../generators/rewriting/find-fault'
import { propose } from '../generators/rewriting/propose'
import { countBleu, scoreBleu } from '../metrics/lexical/bleu'
import { neighboursOf } from '../metrics/neural/order/neighbours'
import type { Models } from '../models/models'
import type { DatasetDocument } from './dataset'
import type { Stage } from './presets'

/** Each is a mean over the validation documents, in percent. A stage gives those that bear on what it teaches. */
export const validationSchema = z
  .object({
    coh: z.number(),
    cohP: z.number(),
    /** Outputs that hold every sentence once, and those of them in a new order. */
    intact: z.number(),
    reordered: z.number(),
    /** Neighbours in the output that the graph joins. It is low for a weak decoder, whatever the order model is worth. */
    edgesFollowed: z.number(),
    /** Of single sentences: their self-BLEU, and how many are changed without a fault that plain rules find. */
    selfBleu: z.number(),
    sound: z.number(),
  })
  .partial()
export type Validation = z.output<typeof validationSchema>

type Measure = (documents: DatasetDocument[]) => Promise<Validation[]>

const DOCUMENTS_PER_CHUNK = 32

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / Math.max(1, values.length)
const coherenceOf = (probabilities: number[]) => ({
  coh: 100 * mean(probabilities.map((probability) => Number(probability >= 0.5))),
  cohP: 100 * mean(probabilities),
})
const inputsOf = (documents: DatasetDocument[]) =>
  documents.map(({ source, probabilities }) => ({ sentences: source, probabilities }))

/** The model's first choice for each sentence, with no penalty and no guard. */
async function measureWording(models: Models, folder: string): Promise<Measure> {
  const model = await models.seq2seq(folder)
  const lang = (await models.identify(folder)).paraphrases!
  return async (documents) => {
    const requests = documents.flatMap(({ source }) => source.map((original) => ({ original, prompt: original })))
    const proposals = await propose(model, requests, { kind: 'greedy' })
    return documents.map(({ source }) => {
      const outputs = proposals.splice(0, source.length).map(({ candidates }) => candidates.at(0) ?? '')
      return {
        selfBleu: scoreBleu(countBleu(outputs.join(' '), [source.join(' ')], lang), true),
        sound: 100 * mean(source.map((sentence, at) => Number(!findFault(sentence, outputs[at], lang)))),
      }
    })
  }
}

/** The pointer's order of the sentences as they stand, which the graph has already judged. */
async function measureOrder(models: Models, folder: string): Promise<Measure> {
  const model = await models.corpg(folder)
  return async (documents) =>
    (await planOrders(model, inputsOf(documents))).map((order, at) => {
      const { probabilities } = documents[at]
      return {
        ...coherenceOf(order.slice(1).map((next, place) => probabilities[order[place]][next])),
        reordered: 100 * Number(countMoves(order) > 0),
        edgesFollowed: 100 * edgesFollowed(order, { probabilities, threshold: model.settings.epsilon }),
      }
    })
}

/** Paraphrases as the generator does by default. A document that gets no paraphrase counts 0. */
async function measureDocuments(models: Models, folder: string): Promise<Measure> {
  const model = await models.corpg(folder)
  const { lang, epsilon: threshold, order_model: orderModel, order_label: orderLabel } = model.settings
  const scorer = await orderScorer({ models, lang, seed: 0, options: { orderModel, orderLabel } })
  return async (documents) => {
    const results = await paraphrase(model, inputsOf(documents), decodingOptions.parse({}), 0)
    const scores: Validation[] = []
    for (const [at, result] of results.entries()) {
      if (typeof result === 'string') {
        scores.push({ coh: 0, cohP: 0, intact: 0, reordered: 0, edgesFollowed: 0 })
        continue
      }
      const { outputSentences, origins } = result.provenance
      const intact = result.lost.length + result.repeated.length === 0
      scores.push({
        ...coherenceOf(await scorer.score(neighboursOf(outputSentences))),
        intact: 100 * Number(intact),
        reordered: 100 * Number(intact && countMoves(origins.flat()) > 0),
        edgesFollowed: 100 * edgesFollowed(origins.flat(), { probabilities: documents[at].probabilities, threshold }),
      })
    }
    return scores
  }
}

const MEASURES = { sentences: measureWording, order: measureOrder, documents: measureDocuments }

export async function validate(
  models: Models,
  { folder, stage = 'documents' }: { folder: string; stage?: Stage },
  documents: DatasetDocument[],
  onProgress: (done: number) => void,
): Promise<Validation> {
  const measure = await MEASURES[stage](models, folder)
  const scores: Validation[] = []
  while (scores.length < documents.length) {
    scores.push(...(await measure(documents.slice(scores.length, scores.length + DOCUMENTS_PER_CHUNK))))
    onProgress(scores.length)
  }
  const names = Object.keys(scores[0]) as (keyof Validation)[]
  return Object.fromEntries(names.map((name) => [name, mean(scores.map((score) => score[name]!))]))
}
