import type { Decoder } from '../decoding/decoder'

/** Between a decoder's tokens and text. */
export interface Spelling {
  /** The tokens by which the decoder would write a text, without special tokens. */
  tokenizeOutput(text: string): number[]
  /** Without special tokens. */
  detokenize(tokens: number[]): string
  /** A token as the vocabulary spells it, with a leading space if it begins a word. */
  spell(token: number): string
}

/** A text-to-text checkpoint: T5, BART or Marian. Its sources are lists of tokens. */
export interface Seq2Seq extends Decoder<number[]>, Spelling {
  /** The `model_type` of its configuration. */
  family: string
  /** The most tokens that a source or an output may have. */
  maxTokens: number
  /** With the start and end tokens that the checkpoint expects around a source. */
  tokenize(text: string): number[]
}
