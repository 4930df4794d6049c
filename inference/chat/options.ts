import { z } from 'zod'
import { chooseModel, findEndpoint } from './endpoints'

/** The options by which a generator or a metric picks a chat model. */
export const chatOptions = {
  endpoint: z
    .string()
    .trim()
    .default('')
    .meta({ title: 'Endpoint' })
    .describe('The name of an endpoint that the administrator has set up. Empty means the default one.'),
  model: z
    .string()
    .trim()
    .default('')
    .meta({ title: 'Model' })
    .describe("The model to ask for. Empty means the endpoint's own default."),
  maxTokens: z
    .int()
    .min(1)
    .max(100_000)
    .default(2048)
    .meta({ title: 'Longest reply', advanced: true })
    .describe('In tokens, with any reasoning. A reply that is cut off counts as a failure.'),
}

export function chooseChatModel(options: { endpoint: string; model: string }) {
  const endpoint = findEndpoint(options.endpoint)
  return { endpoint, model: chooseModel(endpoint, options.model) }
}
