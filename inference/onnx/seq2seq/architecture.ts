import type { Graph, Value } from '../graph/graph'

export interface KeysAndValues {
  key: Value
  value: Value
}

/**
 * How a stack's layers attend. The caller supplies it, so that one description of the layers serves whole sequences
 * and cached steps. Everything is [batch, tokens, heads × headSize], already projected.
 */
export interface Attend {
  self(layer: number, query: Value, own: KeysAndValues): Value
  source(layer: number, query: Value): Value
}

/** What sets one encoder-decoder family apart from another. `tokens` and `positions` are indices. */
export interface Architecture {
  /** Of the decoder. */
  layers: number
  heads: number
  headSize: number
  /** What attention scores are multiplied by. */
  scale: number
  vocabulary: number
  maxTokens: number
  /** Whether decoding heeds a row's `hidden`. */
  hidesSource?: boolean
  /** `mask` is [batch, tokens], with 0 for padding. Gives the last hidden states. */
  encode(g: Graph, tokens: Value, mask: Value): Value
  /** What a decoder layer attends to in the encoded source. */
  readSource(g: Graph, layer: number, encoded: Value): KeysAndValues
  decode(g: Graph, tokens: Value, positions: Value, attend: Attend): Value
  logits(g: Graph, hidden: Value): Value
  /**
   * The next token's log-probabilities, for a model that needs more than the softmax of its logits.
   * `attention` is the last layer's on the source: [sources, heads, rows, tokens].
   */
  predict?(g: Graph, hidden: Value, attention: Value): Value
  /** [distance][head]: the decoder's bias towards a token that far back. The last row serves all that are farther. */
  distanceBias(): number[][]
}
