import { decodingOptions, paraphrase } from '../generators/corpg/paraphrase'
import { countMoves } from '../generators/ordering/find-order'
import { orderScorer } from '../generators/ordering/order-scorer'
import { neighboursOf } from '../metrics/neural/order/neighbours'
import type { Models } from '../models/models'
import type { DatasetDocument } from './dataset'

/** Each in percent, over the validation documents. */
export interface Validation {
  coh: number
  cohP: number
  /** Outputs that hold every sentence once, and those of them in a new order. */
  intact: number
  reordered: number
}

const DOCUMENTS_PER_CHUNK = 32

/** Paraphrases real documents as the generator does by default. One that gets no paraphrase counts 0. */
export async function validate(
  models: Models,
  folder: string,
  documents: DatasetDocument[],
  onProgress: (done: number) => void,
): Promise<Validation> {
  const model = await models.corpg(folder)
  const { lang, order_model: orderModel, order_label: orderLabel } = model.settings
  const scorer = await orderScorer({ models, lang, seed: 0, options: { orderModel, orderLabel } })
  const sums = { coh: 0, cohP: 0, intact: 0, reordered: 0 }
  const share = 100 / documents.length
  for (let start = 0; start < documents.length; start += DOCUMENTS_PER_CHUNK) {
    const chunk = documents.slice(start, start + DOCUMENTS_PER_CHUNK)
    const inputs = chunk.map(({ source, probabilities }) => ({ sentences: source, probabilities }))
    for (const result of await paraphrase(model, inputs, decodingOptions.parse({}), 0)) {
      if (typeof result === 'string') continue
      const probabilities = await scorer.score(neighboursOf(result.provenance.outputSentences))
      for (const probability of probabilities) {
        sums.coh += (share * Number(probability >= 0.5)) / probabilities.length
        sums.cohP += (share * probability) / probabilities.length
      }
      if (result.lost.length + result.repeated.length > 0) continue
      sums.intact += share
      if (countMoves(result.provenance.origins.flat()) > 0) sums.reordered += share
    }
    onProgress(start + chunk.length)
  }
  return sums
}
