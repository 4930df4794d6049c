import { z } from 'zod'
import { ParaPanelError, type Remedy } from '@/core/error'
import { languageName } from '../../chat/fill-prompt'
import { BUILT_IN } from '../../models/built-in'
import { ORDER_ENCODER } from '../../models/catalog'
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
import { effective } from './tell-in-order'

const options = z.strictObject({
  model: modelOption(
    'Trained model',
    'Empty means the English model that comes with ParaPanel. Or give a folder from "parapanel train-corpg".',
  ),
  ...decodingOptions.shape,
  penalty: decodingOptions.shape.penalty.meta({
    title: 'Penalty on copying',
    description: 'Forces more new wording. The guards of the built-in model already bring 1.5, and this is added.',
  }),
  edges: z
    .boolean()
    .default(true)
    .meta({ title: 'Give the graph its edges', advanced: true })
    .describe('Off is an ablation: the model then has no evidence for an order.'),
  ...orderOptions,
  orderModel: orderOptions.orderModel.describe(
    'Judges the graph. Empty means the one that the model was trained with.',
  ),
})
type Options = z.infer<typeof options>

const HOW_TO: Remedy = {
  form: 'Ask whoever runs this server to train one, and enter its folder as the trained model.',
  command:
    'Make one with "parapanel prepare-corpg" and "parapanel train-corpg", as docs/corpg.md explains, ' +
    'and give its folder as the option "model".',
}

/** Measured with the defaults on two cores. See docs/measurements.md. */
const SECONDS_PER_SENTENCE = 1.5

function modelFor({ model }: Options, lang: string): string {
  if (model || baseLanguage(lang) === 'en') return model || BUILT_IN.corpg
  throw new ParaPanelError('invalid', `CoRPG needs a model that was trained on ${languageName(lang)}.`, [], HOW_TO)
}

async function open(context: GeneratorContext<Options>) {
  const { models, lang, options } = context
  const name = modelFor(options, lang)
  const identity = await models.identify(name).catch((error: unknown) => {
    throw options.model && error instanceof ParaPanelError
      ? new ParaPanelError(error.code, error.message, [], HOW_TO)
      : error
  })
  if (identity.type !== 'corpg') throw new ParaPanelError('invalid', `${name} is no CoRPG model.`, [], HOW_TO)
  const model = await models.corpg(name)
  const { settings } = model
  if (baseLanguage(settings.lang) !== baseLanguage(lang)) {
    const [own, asked] = [settings.lang, lang].map(languageName)
    throw new ParaPanelError('invalid', `${name} was trained on ${own}, and these texts are ${asked}.`)
  }
  const order = options.orderModel ? options : { orderModel: settings.order_model, orderLabel: settings.order_label }
  const judged = readsGraph(settings.variant) && options.edges
  const scorer = judged ? await orderScorer({ ...context, options: order }) : undefined
  return { identity, model, scorer }
}

export const corpg: Generator<Options> = {
  name: 'corpg',
  label: 'CoRPG',
  description:
    'After Lin, Cai and Wan (2021): a trained model chooses an order along the coherence graph, and rewords each sentence.',
  needs: 'model',
  options,
  forecast: (options, lang) => ({
    models: [modelFor(options, lang), ...(options.model ? [] : [options.orderModel || ORDER_ENCODER])],
    secondsPerSentence: options.model ? undefined : SECONDS_PER_SENTENCE,
  }),
  async signature(context) {
    const { identity, model, scorer } = await open(context)
    const { variant, epsilon, lang } = model.settings
    const graph = scorer && { ...scorer.fields, epsilon }
    return formatSignature('corpg', 2, {
      model: identity,
      variant,
      lang,
      ...graph,
      orderPenalty: model.point && context.options.orderPenalty,
      edges: context.options.edges ? undefined : false,
      ...decodingFields(effective(model, context.options), context.seed),
      penalty: context.options.penalty,
    })
  },
  async generate(texts, context) {
    const { lang, seed, options } = context
    const { model, scorer } = await open(context)
    const split = texts.map((text) => splitSentences(text, lang))
    const fits = ({ length }: string[]) => length > 0 && length <= MOST_SENTENCES
    const graphs = await scorer?.probabilities(split.filter(fits))
    const edgeless = (sentences: string[]) => sentences.map(() => sentences.map(() => -1))
    const documents = split
      .filter(fits)
      .map((sentences, at) => ({ sentences, probabilities: graphs?.[at] ?? edgeless(sentences) }))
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
