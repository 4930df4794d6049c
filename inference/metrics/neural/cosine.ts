import { z } from 'zod'
import { EMBEDDING_MODEL } from './catalog'
import { chooseModel } from './choose-model'
import { modelOption, neuralMetric, scored } from './neural-metric'

const defaults = { byLanguage: { '*': EMBEDDING_MODEL }, kind: 'a sentence-transformers model' }

export const cosine = neuralMetric({
  name: 'cosine',
  version: 1,
  label: 'Cosine',
  description: 'The cosine of the two texts’ sentence embeddings.',
  measures: 'meaning',
  more: 'higher',
  range: [-1, 1],
  options: z.strictObject({ model: modelOption('A sentence-transformers model. By default a multilingual MiniLM.') }),
  // Without a score, a system would raise its mean by failing on the hard inputs.
  ofEmpty: () => 0,
  async plan({ models, lang, options }) {
    const { model, reason } = await chooseModel(models, lang, options.model, defaults)
    if (!model) return { reason }
    return {
      signature: { model },
      async count(pairs) {
        const embedder = await models.embedder(model.id)
        const vectors = await embedder.embed(pairs.flatMap(({ source, output }) => [source, output]))
        return pairs.map(({ source, output }, i) => {
          const product = vectors[2 * i].reduce((sum, value, d) => sum + value * vectors[2 * i + 1][d], 0)
          const windows = Math.max(embedder.windows(source), embedder.windows(output))
          return scored(Math.max(-1, Math.min(1, product)), windows)
        })
      },
    }
  },
})
