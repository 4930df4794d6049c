import { z } from 'zod'
import { seededRandom } from '@/core/random'
import { formatSignature } from '../signature'
import { boldRewriterOptions, chooseRewriter, forecastRewriter } from './choose-rewriter'
import type { CoherenceGraph, Generator } from './generator'
import { findOrder, type OrderProblem } from './ordering/find-order'
import { leansBack } from './ordering/leans-back'
import { MOST_SENTENCES, orderOptions, orderScorer } from './ordering/order-scorer'
import { bySentence } from './rewriting/by-sentence'

const options = boldRewriterOptions.extend({
  movement: z
    .number()
    .min(0)
    .max(1)
    .default(0.4)
    .meta({ title: 'Share of sentences to move' })
    .describe('At least this share of the sentences, and at least one, must leave their order.'),
  threshold: z
    .number()
    .min(0)
    .max(1)
    .default(0.5)
    .meta({ title: 'Threshold of the graph', advanced: true })
    .describe('Two sentences are joined by an edge if they are in order with this probability.'),
  ...orderOptions,
})

/** Parting a sentence such as "He denied it." from the one before costs as much as a missing edge. Opening with it costs more. */
const PARTING_COST = 1
const OPENING_COST = 2

function orderProblem(
  { probabilities, threshold }: CoherenceGraph,
  leaning: boolean[],
  movement: number,
): OrderProblem {
  const size = leaning.length
  return {
    links: probabilities.map((row, from) =>
      row.map((p, to) => Number(p >= threshold) + p - (leaning[to] && to !== from + 1 ? PARTING_COST : 0)),
    ),
    openings: leaning.map((leans) => (leans ? -OPENING_COST : 0)),
    moves: Math.min(size - 1, Math.max(1, Math.ceil(movement * size - 1e-9))),
  }
}

export const reorder: Generator<z.infer<typeof options>> = {
  name: 'reorder',
  label: 'Rewrite and reorder',
  description: 'Rewrites each sentence, and finds a new order along the coherence graph. Every sentence stays once.',
  needs: 'model',
  options,
  forecast: forecastRewriter,
  async signature(context) {
    const { movement, threshold } = context.options
    const fields = { ...(await chooseRewriter(context).fields()), ...(await orderScorer(context)).fields }
    return formatSignature('reorder', 2, { ...fields, movement, threshold, seed: context.seed })
  },
  async generate(texts, context) {
    const { lang, seed, options } = context
    const scorer = await orderScorer(context)
    return bySentence(texts, lang, {
      mostSentences: MOST_SENTENCES,
      rewrite: chooseRewriter(context).rewrite,
      async arrange({ source, sentences }) {
        if (sentences.length === 1) return { order: [0], note: 'A single sentence cannot be reordered.' }
        const graph = await scorer.graph(sentences, options.threshold)
        const leaning = sentences.map((sentence) => leansBack(sentence, lang))
        return { order: findOrder(orderProblem(graph, leaning, options.movement), seededRandom(seed, source)), graph }
      },
    })
  },
}
