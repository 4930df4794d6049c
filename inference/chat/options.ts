import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { CHAT_MODELS, WEIGHT_FORMATS, type WeightFormat } from '../models/chat-model'
import type { Models } from '../models/models'
import { baseLanguage } from '../text/language'
import type { ChatHooks } from './chat'
import type { ChatModel } from './chat-model'
import { chooseModel, findEndpoint } from './endpoints'
import { languageName } from './fill-prompt'
import { localModel } from './local-model'
import { servedModel } from './served-model'

export const weightsOption = (usual: WeightFormat, onlyWith: Record<string, unknown>) =>
  z
    .enum(WEIGHT_FORMATS)
    .default(usual)
    .meta({ title: 'Weights', advanced: true, onlyWith })
    .describe('int8 takes a quarter of the memory of float32, and int4 a sixth, at some loss. They are rounded once.')

/** For a method that runs on this machine unless it is given an endpoint. */
export const optionalEndpoint = z
  .string()
  .trim()
  .max(100)
  .default('')
  .meta({ title: 'Endpoint', advanced: true })
  .describe('The name of an endpoint that the administrator has set up, such as "default". Empty runs a model here.')

/** The options by which a generator or a metric picks a chat model. */
export const chatOptions = {
  local: z
    .boolean()
    .default(false)
    .meta({ title: 'Run the model here' })
    .describe('Downloads a Llama or Qwen checkpoint and runs it, instead of asking an endpoint.'),
  endpoint: z
    .string()
    .trim()
    .default('')
    .meta({ title: 'Endpoint', onlyWith: { local: false } })
    .describe('The name of an endpoint that the administrator has set up. Empty means the default one.'),
  model: z
    .string()
    .trim()
    .default('')
    .meta({ title: 'Model' })
    .describe("The model to ask for, or to run. Empty means the endpoint's own default, or ours for the language."),
  weights: weightsOption('int8', { local: true }),
  maxTokens: z
    .int()
    .min(1)
    .max(100_000)
    .default(2048)
    .meta({ title: 'Longest reply', advanced: true })
    .describe('In tokens, with any reasoning. A reply that is cut off counts as a failure.'),
}

export interface ChatChoice {
  local: boolean
  endpoint: string
  model: string
  weights: WeightFormat
}

export const localModelName = (named: string, lang: string): string =>
  named || (baseLanguage(lang) === 'en' ? CHAT_MODELS.english : CHAT_MODELS.multilingual)

/** Downloads a local model if need be, but loads no weights and sends no request. */
export async function chooseChatModel(
  { local, endpoint: name, model, weights }: ChatChoice,
  { models, lang, signal, onNotice }: ChatHooks & { models: Models; lang: string },
): Promise<ChatModel> {
  if (!local) {
    const endpoint = findEndpoint(name)
    return servedModel(endpoint, chooseModel(endpoint, model), { signal, onNotice })
  }
  if (name) throw new ParaPanelError('invalid', `Choose either a local model or the endpoint "${name}", not both.`)
  const identity = await models.identify(localModelName(model, lang))
  // Only a notice, since the cards of many multilingual chat models name English alone.
  const known = identity.languages.map(baseLanguage)
  if (known.length > 0 && !known.includes(baseLanguage(lang)) && !known.includes('multilingual') && model) {
    onNotice?.(`The card of the model ${identity.id} does not name ${languageName(lang)} among its languages.`)
  }
  return localModel(models, identity, weights)
}
