import type { Decoder } from '../decoding/decoder'
import type { Spelling } from './seq2seq'

/** How a model's weights are held: as the checkpoint has them, or rounded to 8 or 4 bits. */
export const WEIGHT_FORMATS = ['float32', 'int8', 'int4'] as const
export type WeightFormat = (typeof WEIGHT_FORMATS)[number]

/** The models that run when none is named. */
export const CHAT_MODELS = {
  english: 'HuggingFaceTB/SmolLM2-1.7B-Instruct',
  multilingual: 'Qwen/Qwen3-4B-Instruct-2507',
}

export interface Message {
  role: 'system' | 'user' | 'assistant'
  content: string
}

/** Some ways in which the tokens of `context` might go on. Neither it nor an ending is empty. */
export interface Continuations {
  context: number[]
  endings: number[][]
}

/** A Llama or Qwen checkpoint. Its sources are whole prompts, and what they all begin with is computed once. */
export interface LocalChatModel extends Decoder<number[]>, Spelling {
  /** The most tokens that a prompt and its reply may have together. */
  maxTokens: number
  /** A conversation in the checkpoint's chat template, up to where the reply begins. */
  prompt(messages: Message[]): number[]
  /** The log-probability of each ending, as [item][ending]. */
  logProbabilities(items: Continuations[]): Promise<number[][]>
}
