import { ParaPanelError } from '@/core/error'
import { convertResults } from '../interrupted'
import { chat, type ChatHooks } from './chat'
import type { ChatModel, Weighing } from './chat-model'
import type { Endpoint } from './endpoints'

const ONE_TOKEN = { maxTokens: 1, temperature: 0, seed: 1 }

/** A model at an endpoint. */
export function servedModel(endpoint: Endpoint, model: string, hooks: ChatHooks): ChatModel {
  return {
    fields: { endpoint: endpoint.name, model },

    ask(conversations, parameters, draws = 1) {
      const requests = conversations.flatMap(({ before, prompt }) =>
        Array.from({ length: draws }, (_, draw) => ({
          ...parameters,
          seed: parameters.seed + draw,
          model,
          before,
          prompt,
        })),
      )
      return chat(endpoint, requests, hooks)
    },

    async weigh(prompts, answers) {
      // An endpoint tells only of the first token, and most vocabularies spell a sign and each digit apart.
      if (answers.some(({ length }) => length > 1)) {
        const advice = 'Use a local model, or a scale within 0 to 9.'
        throw new ParaPanelError('invalid', `An endpoint can weigh only answers of a single character. ${advice}`)
      }
      const requests = prompts.map((prompt) => ({ ...ONE_TOKEN, model, prompt, wants: 'first-token' as const }))
      return convertResults(chat(endpoint, requests, hooks), (reply): Weighing => {
        if (reply.text === null) return { probabilities: null, note: reply.note }
        const spelling = (answer: string) => reply.tokens!.filter(({ token }) => token.trim() === answer)
        const probabilities = answers.map((answer) =>
          spelling(answer).reduce((sum, { logprob }) => sum + Math.exp(logprob), 0),
        )
        return { probabilities, note: reply.note }
      })
    },

    likelihoods(texts) {
      const requests = texts.map((prompt) => ({ ...ONE_TOKEN, model, prompt, wants: 'prompt-tokens' as const }))
      return convertResults(chat(endpoint, requests, hooks), (reply) => {
        if (reply.text === null) return { note: reply.note }
        const tokens = reply.tokens!
        return { loss: tokens.reduce((sum, { logprob }) => sum - logprob, 0), tokens: tokens.length, windows: 1 }
      })
    },
  }
}
