import { decode, type Strategy } from '../decoding/decode'
import type { LocalChatModel, WeightFormat } from '../models/chat-model'
import type { ModelIdentity, Models } from '../models/models'
import type { ChatModel, Conversation, Weighing } from './chat-model'
import { CUT_OFF, readContent, type Reply } from './read-reply'

/** Draws are made among this many of the likeliest tokens, as in transformers. */
const TOP_K = 50

const tooLong = (tokens: number[], { maxTokens }: LocalChatModel) =>
  `The prompt is too long: it has ${tokens.length} tokens, and the model reads ${maxTokens}, its reply included.`

const promptOf = (model: LocalChatModel, { before = [], prompt }: Conversation) =>
  model.prompt([...before, { role: 'user', content: prompt }])

/** Takes from each answer's probability that of the longer answers which begin with its tokens. */
function withoutLonger(endings: number[][], probabilities: number[]): number[] {
  const own = [...probabilities]
  const longestFirst = [...endings.keys()].sort((a, b) => endings[b].length - endings[a].length)
  for (const at of longestFirst) {
    for (const [other, longer] of endings.entries()) {
      const extendsIt = longer.length > endings[at].length && endings[at].every((token, i) => token === longer[i])
      if (extendsIt) own[at] = Math.max(0, own[at] - own[other])
    }
  }
  return own
}

/** A checkpoint that runs in this process. Its weights are loaded when it is first asked something. */
export function localModel(models: Models, identity: ModelIdentity, weights: WeightFormat): ChatModel {
  return {
    fields: { model: identity, weights },

    async ask(conversations, { temperature, seed, maxTokens }, draws = 1) {
      const model = await models.chatModel(identity.id, weights)
      const jobs = conversations.map((conversation) => {
        const source = promptOf(model, conversation)
        const steering = conversation.steer?.(model)
        const room = Math.min(maxTokens, steering?.maxTokens ?? Infinity, model.maxTokens - source.length)
        return { source, maxTokens: room, penalties: steering?.penalties }
      })
      const fitting = jobs.filter((job) => job.maxTokens > 0)
      const strategy: Strategy =
        temperature > 0 ? { kind: 'sample', draws, topK: TOP_K, topP: 1, temperature, seed } : { kind: 'greedy' }
      const found = new Map((await decode(model, fitting, strategy)).map((outputs, at) => [fitting[at], outputs]))
      return jobs.flatMap((job, at) =>
        Array.from({ length: draws }, (_, draw): Reply => {
          const tokens = found.get(job)?.[temperature > 0 ? draw : 0].tokens
          if (!tokens) return { text: null, note: tooLong(job.source, model) }
          if (tokens.at(-1) !== model.special.end) return { text: null, note: CUT_OFF }
          return readContent(model.detokenize(tokens.slice(0, -1)), conversations[at].prompt)
        }),
      )
    },

    async weigh(prompts, answers) {
      const model = await models.chatModel(identity.id, weights)
      const endings = answers.map(model.tokenizeOutput)
      const items = prompts.map((prompt) => ({ context: promptOf(model, { prompt }), endings }))
      const room = model.maxTokens - Math.max(...endings.map(({ length }) => length))
      const fitting = items.filter(({ context }) => context.length <= room)
      const found = new Map((await model.logProbabilities(fitting)).map((scores, at) => [fitting[at], scores]))
      return items.map((item): Weighing => {
        const scores = found.get(item)
        if (!scores) return { probabilities: null, note: tooLong(item.context, model) }
        return { probabilities: withoutLonger(endings, scores.map(Math.exp)) }
      })
    },

    likelihoods: async (texts) => (await models.languageModel(identity.id, weights)).likelihoods(texts),
  }
}
