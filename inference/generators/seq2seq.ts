import type { Decoder } from './decoding/decoder'

/** A text-to-text checkpoint: T5, BART or Marian. Its sources are lists of tokens. */
export interface Seq2Seq extends Decoder<number[]> {
  /** The `model_type` of its configuration. */
  family: string
  /** The most tokens that a source or an output may have. */
  maxTokens: number
  /** With the start and end tokens that the checkpoint expects around a source. */
  tokenize(text: string): number[]
  /** The tokens by which the decoder would write a text, without special tokens. */
  tokenizeOutput(text: string): number[]
  /** Without special tokens. */
  detokenize(tokens: number[]): string
  /** A token as the vocabulary spells it, with a leading space if it begins a word. */
  spell(token: number): string
}
