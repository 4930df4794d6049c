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
  async signature(context) {
    const { options } = context
    const { fields } = await chooseChatModel(options, context)
    return formatSignature('llm-judge', 1, { ...fields, ...kinds[options.kind].settings(options) })
  },
  async count(pairs, context) {
    const { options, onNotice } = context
    const model = await chooseChatModel(options, context)
    const { maxTokens, kind, choices } = options
    if (kind !== 'category' && choices !== USUAL_CHOICES) {
      onNotice?.(`The judge’s choices were not used, since its kind of question is "${kind}" and not "category".`)
    }
    const ask = (prompts: string[]) =>
      model.ask(
        prompts.map((prompt) => ({ prompt })),
        { maxTokens, temperature: 0, seed: 1 },
      )
    return kinds[kind].judge(pairs, options, ask, model.weigh)
  },
  pairScore,
  systemScore: meanScore(pairScore),
}
