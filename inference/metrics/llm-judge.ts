import { mean } from 'simple-statistics'
import { z } from 'zod'
import { kindOf } from '@/core/questions/question'
import type { ScaleQuestion } from '@/core/questions/scale'
import { chat } from '../chat/chat'
import { fillPrompt } from '../chat/fill-prompt'
import { chatOptions, chooseChatModel } from '../chat/options'
import { convertResults } from '../interrupted'
import { formatSignature } from '../signature'
import type { Finding, Metric } from './metric'

const options = z
  .strictObject({
    ...chatOptions,
    question: z
      .string()
      .trim()
      .min(1)
      .default('How good a paraphrase of the original is the text? A good one keeps the meaning in other words.')
      .meta({ title: 'Question', multiline: true })
      .describe('Give the question that the raters answer.'),
    min: z.int().default(1).meta({ title: 'Lowest point' }).describe('The low end of the scale.'),
    max: z.int().default(5).meta({ title: 'Highest point' }).describe('The high end of the scale.'),
    labels: z
      .string()
      .default('very poor\npoor\nfair\ngood\nvery good')
      .meta({ title: 'Words for the points', multiline: true })
      .describe('One line per point from lowest to highest, or two lines for the two ends.'),
    showSource: z
      .boolean()
      .default(true)
      .meta({ title: 'Show the source' })
      .describe('Turn this off for a question that raters answer from the output alone.'),
  })
  .refine(({ min, max }) => min < max, { path: ['max'], message: 'must be above the lowest point' })
  .refine(({ min, max, labels }) => [2, max - min + 1].includes(lines(labels).length), {
    path: ['labels'],
    message: 'needs one line per point, or two lines for the ends',
  })
type Options = z.infer<typeof options>

function lines(labels: string): string[] {
  return labels.match(/\S.*/g) ?? []
}

/** The options hold a scale's words as lines of text, so that a flag or a text box can give them. */
function questionOf({ question, min, max, labels }: Options): ScaleQuestion {
  const words = lines(labels)
  const byPoint = words.map((label, at) => [at === words.length - 1 ? max : min + at, label])
  return { kind: 'scale', question, min, max, labels: Object.fromEntries(byPoint) }
}

function promptFor(options: Options): string {
  const question = questionOf(options)
  return [
    ...(options.showSource ? ['<original>\n{source}\n</original>'] : []),
    '<text>\n{output}\n</text>',
    question.question,
    kindOf(question).instruction(question),
  ].join('\n\n')
}

function readAnswer(question: ScaleQuestion, reply: string): Finding {
  const kind = kindOf(question)
  const answer = kind.readReply(question, reply)
  if (answer !== undefined) return { counts: [kind.toStored(answer).score] }
  return { counts: null, note: `The reply names no single point of the scale: "${reply.slice(0, 80).toWellFormed()}"` }
}

export const llmJudge: Metric<Options> = {
  name: 'llm-judge',
  label: 'LLM judge',
  description: "A chat model's answer to a rating question, on that question's scale. It never counts as a rater.",
  measures: 'quality',
  more: 'higher',
  range: [null, null],
  needs: 'service',
  options,
  async signature({ options }) {
    const { endpoint, model } = chooseChatModel(options)
    const scale = `${options.min}..${options.max}`
    return formatSignature('llm-judge', 1, { endpoint: endpoint.name, model, scale, prompt: promptFor(options) })
  },
  async count(pairs, { options, signal, onNotice }) {
    const { endpoint, model } = chooseChatModel(options)
    const { maxTokens, showSource } = options
    const requests = pairs.map(({ source, output }) => {
      const prompt = fillPrompt(promptFor(options), showSource ? { source, output } : { output })
      return { model, prompt, maxTokens, temperature: 0, seed: 1 }
    })
    return convertResults(chat(endpoint, requests, { signal, onNotice }), ({ text, note }) =>
      text === null ? { counts: null, note } : { ...(note && { note }), ...readAnswer(questionOf(options), text) },
    )
  },
  pairScore: ([point]) => point,
  systemScore: (counts) => mean(counts.map(([point]) => point)),
}
