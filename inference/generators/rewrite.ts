import type { z } from 'zod'
import type { Generator } from './generator'
import { bySentence } from './rewriting/by-sentence'
import { forecastRewriting, rewriteSentences, rewriteSignature, sentenceOptions } from './rewriting/prompted'

export const rewrite: Generator<z.infer<typeof sentenceOptions>> = {
  name: 'rewrite',
  label: 'Rewrite each sentence',
  description: 'Rewrites sentence by sentence with a T5 or BART model, and keeps the order.',
  needs: 'model',
  options: sentenceOptions,
  forecast: forecastRewriting,
  signature: rewriteSignature,
  generate: (texts, context) =>
    bySentence(texts, context.lang, { rewrite: (sentences) => rewriteSentences(sentences, context) }),
}
