import { z } from 'zod'
import { EMBEDDING_MODEL } from '../../models/catalog'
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
  async setUp({ models, lang, options }) {
    const { model, reason } = await chooseModel(models, lang, options.model, defaults)
    if (!model) return { reason }
    return {
      signature: { model },
      async count(pairs) {
        const embedder = await models.embedder(model.id)
        const found = await embedder.read(pairs.flatMap(({ source, output }) => [source, output]))
        return pairs.map((_, i) => {
          const [source, output] = found.slice(2 * i, 2 * i + 2)
          const product = source.vector.reduce((sum, value, d) => sum + value * output.vector[d], 0)
          return scored(Math.max(-1, Math.min(1, product)), Math.max(source.windows, output.windows))
        })
      },
    }
  },
})
