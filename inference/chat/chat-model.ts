import type { Penalty } from '../decoding/decode'
import type { Message } from '../models/chat-model'
import type { Likelihood } from '../models/models'
import type { Spelling } from '../models/seq2seq'
import type { SignatureValue } from '../signature'
import type { Parameters } from './parameters'
import type { Reply } from './read-reply'

export interface Conversation {
  /** What comes before the prompt, such as worked examples. A local model computes it once for all who share it. */
  before?: Message[]
  prompt: string
  /** Steers a local model token by token, and stops it early. An endpoint cannot be steered so, and does without. */
  steer?(spelling: Spelling): { penalties: Penalty[]; maxTokens: number }
}

/** For each of some answers, the probability that the reply begins with it. */
export type Weighing = { probabilities: number[]; note?: string } | { probabilities: null; note: string }

/** A model on this machine, or one at an endpoint. What fails for one text alone gives a note in its place. */
export interface ChatModel {
  /** How a signature cites it. */
  fields: Record<string, SignatureValue>
  /** Gives `draws` replies to the first conversation, then as many to the next, and so on. */
  ask(conversations: Conversation[], parameters: Parameters, draws?: number): Promise<Reply[]>
  /** An answer such as "1" does not count the replies that begin with a longer one, such as "10". */
  weigh(prompts: string[], answers: string[]): Promise<Weighing[]>
  /** Of plain texts, outside any conversation. */
  likelihoods(texts: string[]): Promise<(Likelihood | { note: string })[]>
}
