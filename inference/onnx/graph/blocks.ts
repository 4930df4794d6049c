import { ParaPanelError } from '@/core/error'
import type { Graph, Value } from './graph'

// A `layer` is a module's name in the checkpoint: its tensors are `<layer>.weight` and, if it has one, `<layer>.bias`.

/** x · Wᵀ, for a weight stored as [outputs, inputs]. */
export function project(g: Graph, x: Value, weightName: string): Value {
  const weight = g.weight(weightName)
  // The CPU packs this weight straight from the file. Transposing first would copy it.
  if (g.device === 'cpu') return g.op('com.microsoft.FusedMatMul', [x, weight], { transB: 1 })
  return g.op('MatMul', [x, g.once(`${weightName} transposed`, () => g.op('Transpose', [weight]))])
}

export function addBias(g: Graph, x: Value, bias: Value): Value {
  return bias ? g.op('Add', [x, bias]) : x
}

/** PyTorch's `Linear`. */
export function linear(g: Graph, x: Value, layer: string): Value {
  return addBias(g, project(g, x, `${layer}.weight`), g.optionalWeight(`${layer}.bias`))
}

/** The rows of a weight that `ids` name. */
export function lookUp(g: Graph, ids: Value, weightName: string): Value {
  g.indexes(ids, g.weights.shape(weightName)[0])
  return g.op('Gather', [g.weight(weightName), ids])
}

export function embedding(g: Graph, ids: Value, layer: string): Value {
  return lookUp(g, ids, `${layer}.weight`)
}

export function layerNorm(g: Graph, x: Value, layer: string, epsilon: number): Value {
  return g.op('LayerNormalization', [x, g.weight(`${layer}.weight`), g.weight(`${layer}.bias`)], { epsilon })
}

/** T5's norm, which neither centres nor shifts. */
export function rmsNorm(g: Graph, x: Value, layer: string, epsilon: number): Value {
  return g.op('SimplifiedLayerNormalization', [x, g.weight(`${layer}.weight`)], { epsilon })
}

/** LayerNorm(residual + Linear(x)): how each half of a BERT or BART layer ends. */
export function linearAddNorm(
  g: Graph,
  x: Value,
  residual: Value,
  layers: { linear: string; norm: string; epsilon: number },
): Value {
  return layerNorm(g, g.op('Add', [linear(g, x, layers.linear), residual]), layers.norm, layers.epsilon)
}

/** activation(x + bias), by the activation's name in config.json. */
export function activate(g: Graph, x: Value, activation: string, bias: Value = ''): Value {
  switch (activation) {
    case 'gelu':
      return bias ? g.op('com.microsoft.BiasGelu', [x, bias]) : g.op('com.microsoft.Gelu', [x])
    case 'gelu_new':
    case 'gelu_fast':
    case 'gelu_pytorch_tanh':
      return g.op('com.microsoft.FastGelu', [x, bias])
    case 'relu':
      return g.op('Relu', [addBias(g, x, bias)])
    case 'tanh':
      return g.op('Tanh', [addBias(g, x, bias)])
    case 'silu':
    case 'swish':
      return g.op('com.microsoft.QuickGelu', [addBias(g, x, bias)], { alpha: 1 })
    default:
      throw new ParaPanelError('invalid', `The model's activation function "${activation}" is not supported.`)
  }
}

/** activation(Linear(x)): the first half of a feed-forward block. */
export function linearActivate(g: Graph, x: Value, layer: string, activation: string): Value {
  return activate(g, project(g, x, `${layer}.weight`), activation, g.optionalWeight(`${layer}.bias`))
}

export interface Attention {
  /** [batch, queries, width]. */
  query: Value
  /** [batch, keys, width], or [batch, heads, keys, width / heads]. */
  key: Value
  value: Value
  heads: number
  /** Added to the scores: [batch or 1, heads or 1, queries, keys]. */
  bias?: Value
  /** By default 1 / √(width / heads). */
  scale?: number
  causal?: boolean
}

/** Scaled dot-product attention over inputs that are already projected. Gives [batch, queries, width]. */
export function attention(g: Graph, { query, key, value, heads, bias = '', scale, causal }: Attention): Value {
  const attributes = { num_heads: heads, ...(scale ? { scale } : {}), ...(causal ? { unidirectional: 1 } : {}) }
  return g.op('com.microsoft.MultiHeadAttention', [query, key, value, '', '', bias], attributes)
}

/**
 * Turns a float mask [batch, keys], with 0 for padding, into a bias [batch, 1, queries, keys] for `attention`.
 * `queries` is any tensor [batch, queries, …]. A bias works on every device, where the operator's own mask does not.
 */
export function paddingBias(g: Graph, mask: Value, queries: Value = mask, size = 1e30): Value {
  const penalty = g.op('Mul', [g.op('Sub', [mask, g.floats(1)]), g.floats(size)])
  const queryCount = g.op('Shape', [queries], { start: 1, end: 2 })
  const shape = g.op('Concat', [g.ints([1, 1]), queryCount, g.ints([1])], { axis: 0 })
  return g.op('Expand', [g.op('Unsqueeze', [penalty, g.ints([1, 2])]), shape])
}

/** The first token's vector of each input: [batch, width]. */
export function firstToken(g: Graph, hidden: Value): Value {
  return g.op('Gather', [hidden, g.ints(0)], { axis: 1 })
}

/** Along the last axis. WebGPU has no such operator, and would send all logits to the CPU for it. */
export function logSoftmax(g: Graph, x: Value): Value {
  if (g.device !== 'webgpu') return g.op('LogSoftmax', [x], { axis: -1 })
  const shifted = g.op('Sub', [x, g.op('ReduceMax', [x], { axes: [-1] })])
  return g.op('Sub', [shifted, g.op('ReduceLogSumExp', [shifted], { axes: [-1] })])
}

/** Scales the vectors along the last axis to length 1. */
export function unitLength(g: Graph, x: Value): Value {
  const length = g.op('ReduceL2', [x], { axes: [-1] })
  return g.op('Div', [x, g.op('Add', [length, g.floats(1e-20)])])
}
