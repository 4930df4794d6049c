import { chat } from '../../chat/chat'
import { chooseChatModel } from '../../chat/options'
import { formatSignature } from '../../signature'
import type { Metric } from '../metric'
import { meanScore } from '../system-score'
import { categoryJudge } from './categories'
import { comparisonJudge } from './comparisons'
import { type JudgeOptions, judgeOptions, USUAL_CHOICES } from './options'
import { scaleJudge } from './scales'

const kinds = { scale: scaleJudge, category: categoryJudge, comparison: comparisonJudge }

const pairScore = ([score]: number[]): number => score

export const llmJudge: Metric<JudgeOptions> = {
  name: 'llm-judge',
  label: 'LLM judge',
  description:
    "A chat model's answer to a question for raters: a scale, a category or a comparison. It never counts as a rater.",
  measures: 'quality',
  more: 'higher',
  range: [null, null],
  needs: 'service',
  options: judgeOptions,
  traits: (options) => kinds[options.kind].traits(options),
  usesRivals: ({ kind }) => kind === 'comparison',
  async signature({ options }) {
    const { endpoint, model } = chooseChatModel(options)
    return formatSignature('llm-judge', 1, { endpoint: endpoint.name, model, ...kinds[options.kind].settings(options) })
  },
  async count(pairs, { options, signal, onNotice }) {
    const { endpoint, model } = chooseChatModel(options)
    const { maxTokens, kind, choices } = options
    if (kind !== 'category' && choices !== USUAL_CHOICES) {
      onNotice?.(`The judge’s choices were not used, since its kind of question is "${kind}" and not "category".`)
    }
    return kinds[options.kind].judge(pairs, options, (prompts) => {
      const requests = prompts.map((prompt) => ({ model, prompt, maxTokens, temperature: 0, seed: 1 }))
      return chat(endpoint, requests, { signal, onNotice })
    })
  },
  pairScore,
  systemScore: meanScore(pairScore),
}
