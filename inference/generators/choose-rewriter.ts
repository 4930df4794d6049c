import { z } from 'zod'
import { ORDER_ENCODER } from '../models/catalog'
import type { Forecast, GeneratorContext } from './generator'
import { forecastParaphrasing, paraphrasingFields, paraphrasingOptions } from './paraphrasing/options'
import { paraphraseUnits } from './paraphrasing/paraphrase-units'
import { rewritingOptions } from './rewriting/options'
import {
  DEFAULT_MODEL,
  forecastRewriting,
  promptedFields,
  rewriteSentences,
  sentenceOptions,
} from './rewriting/prompted'

/** The same options, which a form shows only with this rewriter. */
function onlyWith<Shape extends Record<string, z.ZodType>>(rewriter: string, shape: Shape): Shape {
  const entries = Object.entries(shape).map(([name, option]) => {
    const meta = option.meta()
    return [name, option.meta({ ...meta, onlyWith: { ...(meta?.onlyWith as object), rewriter } })]
  })
  return Object.fromEntries(entries)
}

const { model, ...rewriting } = sentenceOptions.shape

/** The options of a generator that moves sentences, and has `rewrite` or `paraphrase` word them. */
export const rewriterOptions = z.strictObject({
  rewriter: z
    .enum(['rewrite', 'paraphrase'])
    .default('rewrite')
    .meta({ title: 'Reword with' })
    .describe('rewrite changes a word or two. paraphrase changes much more, with larger models.'),
  model: model.meta({
    ...model.meta(),
    description: 'A T5 or BART checkpoint. With paraphrase, a chat model: its own default unless you change this.',
  }),
  ...onlyWith('rewrite', rewriting),
  ...onlyWith('paraphrase', paraphrasingOptions),
})
type Options = z.infer<typeof rewriterOptions>

const { penalty, quotes } = rewritingOptions({ penalty: 3.75, select: true, quotes: true })

/** The same, with defaults that reword as much as the first paper's model does. */
export const boldRewriterOptions = rewriterOptions.extend(onlyWith('rewrite', { penalty, quotes }))

const forParaphrase = (options: Options) => ({
  ...options,
  model: options.model === DEFAULT_MODEL ? '' : options.model,
})

/** How the chosen rewriter is cited, and the function that rewords sentences with it. */
export function chooseRewriter(context: GeneratorContext<Options>) {
  if (context.options.rewriter === 'rewrite') {
    return { fields: () => promptedFields(context), rewrite: (texts: string[]) => rewriteSentences(texts, context) }
  }
  const own = { ...context, options: forParaphrase(context.options) }
  return {
    fields: async () => ({ ...(await paraphrasingFields(own)), rewriter: 'paraphrase' }),
    rewrite: (texts: string[]) => paraphraseUnits(texts, 'sentence', own),
  }
}

export function forecastRewriter(options: Options & { orderModel: string }, lang: string): Forecast {
  const own =
    options.rewriter === 'rewrite'
      ? forecastRewriting(options, lang)
      : forecastParaphrasing(forParaphrase(options), lang)
  return { ...own, models: [...own.models, options.orderModel || ORDER_ENCODER] }
}
