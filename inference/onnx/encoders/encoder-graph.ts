import { paddingMask, padIds } from '../batches'
import * as blocks from '../graph/blocks'
import type { Graph, Value } from '../graph/graph'
import { intTensor } from '../ort'
import type { Framed } from '../tokenizer/tokenizer'
import type { BlockNames, Encoder } from './architectures'

/** MPNet's 32 buckets: half for each direction, exact up to 7 tokens and logarithmic up to 128. */
function distanceBucket(distance: number): number {
  const size = Math.abs(distance)
  const bucket = size < 8 ? size : Math.min(15, 8 + Math.floor(2 * Math.log2(size / 8)))
  return bucket + (distance > 0 ? 16 : 0)
}

function distanceBias(g: Graph, positions: Value, table: string, maxTokens: number): Value {
  const buckets = g.ints(Array.from({ length: 2 * maxTokens }, (_, i) => distanceBucket(i - maxTokens)))
  const wide = g.cast(positions, 'int64')
  const distances = g.op('Sub', [g.op('Add', [wide, g.ints(maxTokens)]), g.op('Unsqueeze', [wide, g.ints([1])])])
  const byHead = g.op('Transpose', [blocks.embedding(g, buckets, table)])
  return g.op('Gather', [byHead, distances], { axis: 1 })
}

function block(g: Graph, x: Value, bias: Value, names: BlockNames, { heads, epsilon, activation }: Encoder): Value {
  const context = blocks.selfAttention(g, x, names.projections, { heads, bias })
  const attended = blocks.linearAddNorm(g, context, x, {
    linear: names.attentionOut,
    norm: names.attentionNorm,
    epsilon,
  })
  const expanded = blocks.linearActivate(g, attended, names.expand, activation)
  return blocks.linearAddNorm(g, expanded, attended, { linear: names.contract, norm: names.outNorm, epsilon })
}

/** Adds an encoder's first `layers` blocks to a graph. `hidden` is [batch, tokens, width]; `mask` is [batch, tokens]. */
export function buildEncoder(g: Graph, encoder: Encoder, layers = encoder.layers): { hidden: Value; mask: Value } {
  const ids = g.input('ids', 'int32', ['batch', 'tokens'])
  const mask = g.input('mask', 'float32', ['batch', 'tokens'])
  const positions = g.input('positions', 'int32', ['tokens'])

  let x = blocks.embedding(g, ids, encoder.embeddings.words)
  if (encoder.segments) {
    const types = g.input('types', 'int32', ['batch', 'tokens'])
    x = g.op('Add', [x, blocks.embedding(g, types, 'embeddings.token_type_embeddings')])
  }
  x = g.op('Add', [x, blocks.embedding(g, positions, encoder.embeddings.positions)])
  x = blocks.layerNorm(g, x, encoder.embeddings.norm, encoder.epsilon)
  if (encoder.widen) x = blocks.linear(g, x, encoder.widen)

  let bias = blocks.paddingBias(g, mask)
  if (encoder.distanceBias) {
    bias = g.op('Add', [bias, distanceBias(g, positions, encoder.distanceBias, encoder.maxTokens)])
  }
  for (let index = 0; index < layers; index++) x = block(g, x, bias, encoder.block(index), encoder)
  return { hidden: x, mask }
}

export const positionTensor = (first: number, count: number) =>
  intTensor(
    Int32Array.from({ length: count }, (_, i) => first + i),
    [count],
  )

/** The inputs of `buildEncoder` for one batch. */
export function encoderFeeds(encoder: Encoder, batch: Framed[]) {
  const rows = batch.map((input) => input.ids)
  const ids = padIds(rows)
  // RoBERTa has one segment only, whatever its tokenizer says about a pair.
  const types = batch.map((input) => (encoder.firstPosition > 0 ? input.types.map(() => 0) : input.types))
  return {
    ids,
    mask: paddingMask(rows),
    positions: positionTensor(encoder.firstPosition, ids.dims[1]),
    ...(encoder.segments ? { types: padIds(types) } : {}),
  }
}
