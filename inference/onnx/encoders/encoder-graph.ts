import { paddingMask } from '../batches'
import { embedding, layerNorm, linear, linearActivate, linearAddNorm, paddingBias, project } from '../graph/blocks'
import type { Graph, Value } from '../graph/graph'
import { packedAttention, packedFeeds, packedInputs, packIds, PADDING_PENALTY } from '../graph/packing'
import type { Framed } from '../tokenizer/tokenizer'
import type { Encoder } from './architectures'

/** MPNet's 32 buckets: half for each direction, exact up to 7 tokens and logarithmic up to 128. */
function distanceBucket(distance: number): number {
  const size = Math.abs(distance)
  const bucket = size < 8 ? size : Math.min(15, 8 + Math.floor(2 * Math.log2(size / 8)))
  return bucket + (distance > 0 ? 16 : 0)
}

/** [heads, longest, longest]: a bias for each head and distance. */
function distanceBias(g: Graph, mask: Value, table: string, maxTokens: number): Value {
  const buckets = g.ints(Array.from({ length: 2 * maxTokens }, (_, i) => distanceBucket(i - maxTokens)))
  const longest = g.op('Squeeze', [g.op('Shape', [mask], { start: 1 })])
  const places = g.op('Range', [g.ints(0), longest, g.ints(1)])
  const distances = g.op('Sub', [g.op('Add', [places, g.ints(maxTokens)]), g.op('Unsqueeze', [places, g.ints([1])])])
  return g.op('Gather', [g.op('Transpose', [embedding(g, buckets, table)]), distances], { axis: 1 })
}

/** Adds an encoder's first `layers` blocks to a graph. `hidden` is [batch, longest, width], and `mask` its padding. */
export function buildEncoder(g: Graph, encoder: Encoder, layers: number): { hidden: Value; mask: Value } {
  const { heads, epsilon, embeddings } = encoder
  const packing = packedInputs(g)
  const { ids, positions, toRows } = packing
  const attend = packedAttention(g, packing, heads, encoder.width)
  const mask = g.input('mask', 'float32', ['batch', 'longest'])

  let x = embedding(g, ids, embeddings.words)
  if (encoder.segments) {
    x = g.op('Add', [x, embedding(g, g.input('types', 'int32', ['tokens']), 'embeddings.token_type_embeddings')])
  }
  x = layerNorm(g, g.op('Add', [x, embedding(g, positions, embeddings.positions)]), embeddings.norm, epsilon)
  if (encoder.widen) x = linear(g, x, encoder.widen)

  let bias = paddingBias(g, mask, mask, PADDING_PENALTY)
  if (encoder.distanceBias) bias = g.op('Add', [bias, distanceBias(g, mask, encoder.distanceBias, encoder.maxTokens)])

  for (let index = 0; index < layers; index++) {
    const names = encoder.block(index)
    const [query, key, value] = names.projections
    // The key's bias adds the same to all scores of a query, which the softmax takes away again.
    const context = attend([linear(g, x, query), project(g, x, `${key}.weight`), linear(g, x, value)], bias)
    x = linearAddNorm(g, context, x, { linear: names.attentionOut, norm: names.attentionNorm, epsilon })
    const expanded = linearActivate(g, x, names.expand, encoder.activation)
    x = linearAddNorm(g, expanded, x, { linear: names.contract, norm: names.outNorm, epsilon })
  }
  return { hidden: toRows(x), mask }
}

/** The inputs of `buildEncoder` for one batch. */
export function encoderFeeds(encoder: Encoder, batch: Framed[]) {
  const rows = batch.map((input) => input.ids)
  // RoBERTa has one segment only, whatever its tokenizer says about a pair.
  const types = batch.map((input) => (encoder.firstPosition > 0 ? input.types.map(() => 0) : input.types))
  return {
    ...packedFeeds(rows, encoder.firstPosition),
    mask: paddingMask(rows),
    ...(encoder.segments ? { types: packIds(types) } : {}),
  }
}
