import { z } from 'zod'
import { ParaPanelError, type Remedy } from '@/core/error'
import { languageName } from '../../chat/fill-prompt'
import { readsGraph } from '../../models/corpg'
import { formatSignature } from '../../signature'
import { joinSentences } from '../../text/cut-documents'
import { baseLanguage } from '../../text/language'
import { splitSentences } from '../../text/split-sentences'
import type { Generated, Generator, GeneratorContext } from '../generator'
import { MOST_SENTENCES, orderOptions, orderScorer } from '../ordering/order-scorer'
import { decodingFields, modelOption } from '../rewriting/options'
import { describeCoverage } from './coverage'
import { decodingOptions, paraphrase } from './paraphrase'

const options = z.strictObject({
  model: modelOption('Trained model', 'The folder that "parapanel train-corpg" wrote, as the worker sees it.'),
  ...decodingOptions.shape,
  ...orderOptions,
  orderModel: orderOptions.orderModel.describe(
    'Judges the graph. Empty means the one that the model was trained with.',
  ),
})
type Options = z.infer<typeof options>

const HOW_TO: Remedy = {
  form: 'Ask whoever runs this server to train one, and enter its folder as the trained model.',
  command:
    'Make one with "parapanel prepare-corpg ARTICLES --out DATA" and "parapanel train-corpg DATA --out MODEL", ' +
    'and give the folder MODEL as the option "model".',
}

async function open(context: GeneratorContext<Options>) {
  const { models, lang, options } = context
  if (!options.model) throw new ParaPanelError('invalid', 'CoRPG needs a trained model.', [], HOW_TO)
  const identity = await models.identify(options.model).catch((error: unknown) => {
    throw error instanceof ParaPanelError ? new ParaPanelError(error.code, error.message, [], HOW_TO) : error
  })
  if (identity.type !== 'corpg') throw new ParaPanelError('invalid', `${options.model} is no CoRPG model.`, [], HOW_TO)
  const model = await models.corpg(options.model)
  const { settings } = model
  if (baseLanguage(settings.lang) !== baseLanguage(lang)) {
    const [own, asked] = [settings.lang, lang].map(languageName)
    throw new ParaPanelError('invalid', `${options.model} was trained on ${own}, and these texts are ${asked}.`)
  }
  const order = options.orderModel ? options : { orderModel: settings.order_model, orderLabel: settings.order_label }
  const scorer = readsGraph(settings.variant) ? await orderScorer({ ...context, options: order }) : undefined
  return { identity, model, scorer }
}

export const corpg: Generator<Options> = {
  name: 'corpg',
  label: 'CoRPG',
  description:
    "The first paper's model, which rewrites and reorders in one pass. You train it first, on your own corpus.",
  needs: 'model',
  options,
  async signature(context) {
    const { identity, model, scorer } = await open(context)
    const { variant, epsilon, lang } = model.settings
    const graph = scorer && { ...scorer.fields, epsilon }
    return formatSignature('corpg', 2, {
      model: identity,
      variant,
      lang,
      ...graph,
      ...decodingFields(context.options, context.seed),
    })
  },
  async generate(texts, context) {
    const { lang, seed, options } = context
    const { model, scorer } = await open(context)
    const split = texts.map((text) => splitSentences(text, lang))
    const fits = ({ length }: string[]) => length > 0 && length <= MOST_SENTENCES
    const graphs = await scorer?.probabilities(split.filter(fits))
    const documents = split.filter(fits).map((sentences, at) => ({ sentences, probabilities: graphs?.[at] }))
    const results = await paraphrase(model, documents, options, seed)

    return split.map((sentences): Generated => {
      if (!fits(sentences)) {
        return {
          output: null,
          note: `The text has ${sentences.length} sentences, and must have 1 to ${MOST_SENTENCES}.`,
        }
      }
      const [result, probabilities] = [results.shift()!, graphs?.shift()]
      if (typeof result === 'string') return { output: null, note: result }
      const note = describeCoverage(result)
      const graph = probabilities && { probabilities, threshold: model.settings.epsilon }
      return {
        output: joinSentences(result.provenance.outputSentences, lang),
        provenance: { ...result.provenance, ...(graph && { graph }) },
        ...(note && { note }),
      }
    })
  },
}
