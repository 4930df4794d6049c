import type { ChatModel } from '../../chat/chat-model'
import { fillPrompt } from '../../chat/fill-prompt'
import type { Reply } from '../../chat/read-reply'
import { convertResults } from '../../interrupted'
import type { SignatureValue } from '../../signature'
import type { Finding, OptionTraits, TextPair } from '../metric'
import type { JudgeOptions } from './options'

/** Sends prompts to the chat model, and gives a reply for each. */
export type Ask = (prompts: string[]) => Promise<Reply[]>

/** How the judge answers one kind of question. */
export interface JudgeKind {
  traits(options: JudgeOptions): OptionTraits
  /** What the signature cites besides the model. It includes the prompt. */
  settings(options: JudgeOptions): Record<string, SignatureValue>
  judge(pairs: TextPair[], options: JudgeOptions, ask: Ask, weigh: ChatModel['weigh']): Promise<Finding[]>
}

/** A prompt with placeholders for its texts. */
export const promptOf = ({ showSource, question }: JudgeOptions, texts: string[], instruction: string): string =>
  [...(showSource ? ['<original>\n{source}\n</original>'] : []), ...texts, question, instruction].join('\n\n')

export const ONE_TEXT = ['<text>\n{output}\n</text>']

export const unreadable = (what: string, reply: string): Finding & { counts: null } => ({
  counts: null,
  note: `The reply names no ${what}: "${reply.slice(0, 80).toWellFormed()}"`,
})

export const promptsFor = (pairs: TextPair[], { showSource }: JudgeOptions, prompt: string): string[] =>
  pairs.map(({ source, output }) => fillPrompt(prompt, showSource ? { source, output } : { output }))

/** Asks about each output by itself. */
export function judgeEach(
  pairs: TextPair[],
  options: JudgeOptions,
  ask: Ask,
  question: { prompt: string; read(reply: string): Finding },
): Promise<Finding[]> {
  return convertResults(ask(promptsFor(pairs, options, question.prompt)), ({ text, note }) =>
    text === null ? { counts: null, note } : { ...(note && { note }), ...question.read(text) },
  )
}
