import { z } from 'zod'
import { baseLanguage } from '../../text/language'
import { splitSentences } from '../../text/split-sentences'
import type { Finding, MetricContext } from '../metric'
import { modelOption, neuralMetric, scored, type Setup } from './neural-metric'
import { neighboursOf } from './order/neighbours'
import { findOrderModel } from './order/order-model'

const options = z.strictObject({
  model: modelOption('A file from "parapanel fit-order", or a sentence-order checkpoint. By default an English one.'),
  label: z.string().max(100).default('').meta({
    title: 'Label',
    description: 'A checkpoint’s name for "in order", such as LABEL_1.',
    advanced: true,
  }),
})

function findingOf(probabilities: (number | null)[], credit: (probability: number) => number): Finding {
  if (probabilities.length === 0)
    return { counts: null, note: 'The output is one sentence, so it has no order to judge.' }
  const known = probabilities.filter((probability) => probability !== null)
  if (known.length < probabilities.length) {
    return {
      counts: null,
      note: 'Two neighbouring sentences are too long for the model, or hold nothing that it reads.',
    }
  }
  return scored((100 * known.reduce((sum, probability) => sum + credit(probability), 0)) / known.length)
}

/** Equation 10 of Lin, Cai and Wan (2021): the mean `credit` of each sentence's probability of following the last. */
const setUpWith =
  (credit: (probability: number) => number) =>
  async ({ models, lang, options: { model, label } }: MetricContext<z.output<typeof options>>): Promise<Setup> => {
    const found = await findOrderModel(models, lang, model, label)
    if ('reason' in found) return found
    return {
      signature: { ...found.signature, lang: baseLanguage(lang) },
      async count(pairs) {
        const neighbours = pairs.map(({ output }) => neighboursOf(splitSentences(output, lang)))
        const all = neighbours.flat()
        const probabilities = all.length > 0 ? await (await found.load()).judge(all) : []
        let taken = 0
        return neighbours.map(({ length }) => findingOf(probabilities.slice(taken, (taken += length)), credit))
      },
    }
  }

const shared = { version: 2, measures: 'coherence', more: 'higher', options, outputOnly: true } as const

export const coh = neuralMetric({
  ...shared,
  name: 'coh',
  label: 'COH',
  description: 'The percentage of neighbouring sentences that a sentence-order model finds to be in order.',
  range: [0, 100],
  setUp: setUpWith((probability) => Number(probability >= 0.5)),
})

export const cohP = neuralMetric({
  ...shared,
  name: 'coh-p',
  builtOn: 'coh',
  label: 'COH-p',
  description: 'The mean probability, in percent, that neighbouring sentences are in order.',
  range: [0, 100],
  setUp: setUpWith((probability) => probability),
})
