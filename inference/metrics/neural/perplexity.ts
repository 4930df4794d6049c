import { z } from 'zod'
import type { ChatModel } from '../../chat/chat-model'
import { localModel } from '../../chat/local-model'
import { chooseChatModel, optionalEndpoint, weightsOption } from '../../chat/options'
import { convertResults } from '../../interrupted'
import type { SignatureValue } from '../../signature'
import { chooseModel } from './choose-model'
import { modelOption, neuralMetric, scored, type Setup } from './neural-metric'

const defaults = { byLanguage: { en: 'openai-community/gpt2' }, kind: 'a GPT-2 model, or a Llama or Qwen one,' }

const scoreWith = (model: ChatModel, signature: Record<string, SignatureValue>): Setup => ({
  signature,
  count: (pairs) =>
    convertResults(model.likelihoods(pairs.map(({ output }) => output)), (found) => {
      if ('note' in found) return { counts: null, note: found.note }
      if (found.tokens > 0) return scored(Math.exp(found.loss / found.tokens), found.windows)
      return { counts: null, note: 'The output is a single token, and the first token is not scored.' }
    }),
})

export const perplexity = neuralMetric({
  name: 'ppl',
  version: 1,
  label: 'Perplexity',
  description: 'How surprising the output is to a language model, by default GPT-2. Lower is more fluent.',
  measures: 'fluency',
  more: 'lower',
  range: [1, null],
  options: z.strictObject({
    model: modelOption('A GPT-2, Llama or Qwen model of any size. By default gpt2, for English only.'),
    weights: weightsOption('float32', { endpoint: '' }),
    endpoint: optionalEndpoint,
  }),
  outputOnly: true,
  async setUp(context) {
    const { models, lang, options } = context
    if (options.endpoint) {
      const served = await chooseChatModel({ ...options, local: false }, context)
      return scoreWith(served, served.fields)
    }
    const { model, reason } = await chooseModel(models, lang, options.model, defaults)
    if (!model) return { reason }
    const local = localModel(models, model, options.weights)
    const asGpt2 = model.type === 'gpt2' && options.weights === 'float32'
    return scoreWith(local, asGpt2 ? { model, bos: false } : { ...local.fields, bos: 'as-tokenizer' })
  },
})
