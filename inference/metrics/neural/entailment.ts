import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import type { TwoTexts } from '../../models/models'
import { chooseModel } from './choose-model'
import { modelOption, neuralMetric, scored } from './neural-metric'

const defaults = { byLanguage: { en: 'facebook/bart-large-mnli' }, kind: 'an NLI model' }

/** Checkpoints differ in the order of their labels, so a guess could give the probability of a contradiction. */
function entailmentIndex(id: string, labels: string[], named: string): number {
  const index = labels.findIndex((label) => (named ? label === named : /^entail/i.test(label)))
  if (index >= 0) return index
  throw new ParaPanelError(
    'invalid',
    `The model ${id} has no label "${named || 'entailment'}", only ${labels.join(', ')}. ` +
      'Name the one that means entailment in the option "label".',
  )
}

export const entailment = neuralMetric({
  name: 'entailment',
  version: 1,
  label: 'Entailment',
  description: 'The probability that each text follows from the other: the lower of the two directions.',
  measures: 'meaning',
  more: 'higher',
  range: [0, 1],
  options: z.strictObject({
    model: modelOption('A model for natural language inference. By default bart-large-mnli, for English only.'),
    label: z.string().max(100).default('').meta({
      title: 'Label',
      description: 'The model’s name for entailment, if it has another.',
      advanced: true,
    }),
  }),
  ofEmpty: () => 0,
  async setUp({ models, lang, options }) {
    const { model, reason } = await chooseModel(models, lang, options.model, defaults)
    if (!model) return { reason }
    return {
      signature: { model, label: options.label || undefined },
      async count(pairs) {
        const classifier = await models.pairClassifier(model.id)
        const label = entailmentIndex(model.id, classifier.labels, options.label)
        const bothWays = pairs.flatMap(({ source, output }): TwoTexts[] => [
          [source, output],
          [output, source],
        ])
        const found = await classifier.classify(bothWays)
        return pairs.map((_, i) => {
          const [forward, backward] = found.slice(2 * i, 2 * i + 2)
          if (forward && backward) return scored(Math.min(forward[label], backward[label]))
          return {
            counts: null,
            note: `Too long: the model reads ${classifier.maxTokens} tokens of both texts together.`,
          }
        })
      },
    }
  },
})
