import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { findOrderModel } from '../../metrics/neural/order/order-model'
import type { TwoTexts } from '../../models/models'
import type { CoherenceGraph, GeneratorContext } from '../generator'

export const orderOptions = {
  orderModel: z
    .string()
    .trim()
    .default('')
    .meta({ title: 'Sentence-order model', advanced: true })
    .describe('Judges whether two sentences are in order. Empty means the model of the COH metric.'),
  orderLabel: z
    .string()
    .default('')
    .meta({ title: 'Its label for "in order"', advanced: true })
    .describe('Only for a fine-tuned classifier whose labels do not say which one that is.'),
}

/** The graph has a pair for every two sentences, so its cost grows with the square of this. */
export const MOST_SENTENCES = 100

export async function orderScorer({
  models,
  lang,
  options,
}: GeneratorContext<Record<keyof typeof orderOptions, string>>) {
  const found = await findOrderModel(models, lang, options.orderModel, options.orderLabel)
  // The advice is written for the metric, whose option has another name.
  if ('reason' in found) throw new ParaPanelError('invalid', found.reason.replace('"model"', '"orderModel"'))
  const score = async (pairs: TwoTexts[]) => (await found.load()).probabilities(pairs)
  /** For each document, [i][j] for its sentences i and j. */
  async function probabilities(documents: string[][]): Promise<number[][][]> {
    const pairsOf = (sentences: string[]) =>
      sentences.flatMap((first, i) =>
        sentences.flatMap((second, j): [string, string][] => (i === j ? [] : [[first, second]])),
      )
    const scores = await score(documents.flatMap(pairsOf))
    let next = 0
    // Rounding keeps stored graphs small, and keeps the noise of batching out of the search.
    return documents.map((sentences) =>
      sentences.map((_, i) => sentences.map((_, j) => (i === j ? 0 : round(scores[next++])))),
    )
  }
  return {
    /** For a signature. The prefix keeps them apart from the rewriting model's. */
    fields: Object.fromEntries(Object.entries(found.signature).map(([key, value]) => [`order-${key}`, value])),
    score,
    probabilities,
    graph: async (sentences: string[], threshold: number): Promise<CoherenceGraph> => ({
      probabilities: (await probabilities([sentences]))[0],
      threshold,
    }),
  }
}

const round = (probability: number) => Math.round(probability * 1000) / 1000
