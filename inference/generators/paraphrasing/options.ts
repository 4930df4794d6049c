import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { languageName } from '../../chat/fill-prompt'
import { chooseChatModel, localModelName, optionalEndpoint, weightsOption } from '../../chat/options'
import { baseLanguage } from '../../text/language'
import type { Forecast, GeneratorContext } from '../generator'
import { checkFields, checkModels } from './checks'

/** What `paraphrase` shares with the generators that build on it, beside `model`. */
export const paraphrasingOptions = {
  distance: z
    .number()
    .min(0.1)
    .max(0.9)
    .default(0.65)
    .meta({ title: 'How far the wording moves' })
    .describe('From 0.1, a word or two, to 0.9, almost all of it. Meaning comes first, so some texts move less.'),
  minMeaning: z
    .number()
    .min(0)
    .max(1)
    .default(0.75)
    .meta({ title: 'Least meaning score', advanced: true })
    .describe('A candidate must reach this on the meaning metric. Higher is safer, and leaves more unchanged.'),
  attempts: z
    .int()
    .min(1)
    .max(10)
    .default(4)
    .meta({ title: 'Attempts', advanced: true })
    .describe('How often the model is asked about a sentence. It is asked again only while no candidate will do.'),
  weights: weightsOption('int8', { endpoint: '' }),
  endpoint: optionalEndpoint,
}

export type ParaphrasingOptions = z.infer<z.ZodObject<typeof paraphrasingOptions>> & { model: string }
export type ParaphrasingContext = GeneratorContext<ParaphrasingOptions>

/** Measured with the English defaults on two cores. See docs/measurements.md. */
const SECONDS_PER_SENTENCE = 11

function checkLanguage(lang: string): void {
  if (['en', 'de'].includes(baseLanguage(lang))) return
  const advice = `For ${languageName(lang)}, use llm, which checks nothing.`
  throw new ParaPanelError('invalid', `paraphrase can check facts only in English and German. ${advice}`)
}

export async function chooseProposer(context: ParaphrasingContext) {
  checkLanguage(context.lang)
  return chooseChatModel({ ...context.options, local: !context.options.endpoint }, context)
}

export async function paraphrasingFields(context: ParaphrasingContext) {
  const { lang, seed, options } = context
  const { distance, attempts } = options
  return { ...(await chooseProposer(context)).fields, ...(await checkFields(context)), distance, attempts, lang, seed }
}

export function forecastParaphrasing({ endpoint, model }: ParaphrasingOptions, lang: string): Forecast {
  checkLanguage(lang)
  if (endpoint) return { models: checkModels(lang) }
  const measured = localModelName(model, lang) === localModelName('', 'en')
  return {
    models: [localModelName(model, lang), ...checkModels(lang)],
    secondsPerSentence: measured ? SECONDS_PER_SENTENCE : undefined,
  }
}
