import { z } from 'zod'
import { formatSignature } from '../signature'
import type { Generator } from './generator'
import { byParagraph } from './paraphrasing/by-paragraph'
import { forecastParaphrasing, paraphrasingFields, paraphrasingOptions } from './paraphrasing/options'
import { paraphraseUnits } from './paraphrasing/paraphrase-units'
import { bySentence } from './rewriting/by-sentence'
import { modelOption } from './rewriting/options'

const { distance, ...advanced } = paraphrasingOptions

const options = z.strictObject({
  distance,
  unit: z
    .enum(['sentence', 'paragraph'])
    .default('sentence')
    .meta({ title: 'Work by' })
    .describe('By paragraph, sentences may be split and merged.'),
  model: modelOption('Model', 'A Llama or Qwen chat model, or the endpoint’s. Empty means the default.'),
  ...advanced,
})

export const paraphrase: Generator<z.infer<typeof options>> = {
  name: 'paraphrase',
  label: 'Paraphrase with checks',
  description: 'A chat model rewords the text here, and only what passes the fact and meaning checks is kept.',
  needs: 'model',
  options,
  forecast: forecastParaphrasing,
  signature: async (context) =>
    formatSignature('paraphrase', 1, { ...(await paraphrasingFields(context)), unit: context.options.unit }),
  generate: (texts, context) =>
    context.options.unit === 'paragraph'
      ? byParagraph(texts, context.lang, (units, unit) => paraphraseUnits(units, unit, context))
      : bySentence(texts, context.lang, { rewrite: (sentences) => paraphraseUnits(sentences, 'sentence', context) }),
}
