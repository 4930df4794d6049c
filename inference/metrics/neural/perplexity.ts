import { z } from 'zod'
import { chooseModel } from './choose-model'
import { modelOption, neuralMetric, scored } from './neural-metric'

const defaults = { byLanguage: { en: 'openai-community/gpt2' }, kind: 'a GPT-2 model' }

export const perplexity = neuralMetric({
  name: 'ppl',
  version: 1,
  label: 'Perplexity',
  description: 'How surprising the output is to a GPT-2 language model. Lower is more fluent.',
  measures: 'fluency',
  more: 'lower',
  range: [1, null],
  options: z.strictObject({ model: modelOption('A GPT-2 model of any size. By default gpt2, for English only.') }),
  outputOnly: true,
  async setUp({ models, lang, options }) {
    const { model, reason } = await chooseModel(models, lang, options.model, defaults)
    if (!model) return { reason }
    return {
      signature: { model, bos: false },
      async count(pairs) {
        const languageModel = await models.languageModel(model.id)
        const likelihoods = await languageModel.likelihoods(pairs.map(({ output }) => output))
        return likelihoods.map(({ loss, tokens, windows }) =>
          tokens > 0
            ? scored(Math.exp(loss / tokens), windows)
            : { counts: null, note: 'The output is a single token, and the first token is not scored.' },
        )
      },
    }
  },
})
