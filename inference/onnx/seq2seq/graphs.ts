import { logSoftmax } from '../graph/blocks'
import type { Graph, Value } from '../graph/graph'
import type { Architecture } from './architecture'

const MASKED = -1e30

/** The names of the tensors that hold each layer's keys and values. */
export const cacheNames = (kind: 'source' | 'past' | 'fresh', { layers }: Architecture): string[] =>
  Array.from({ length: layers }, (_, layer) => [`${kind}.${layer}.key`, `${kind}.${layer}.value`]).flat()

const swapMiddle = (g: Graph, x: Value) => g.op('Transpose', [x], { perm: [0, 2, 1, 3] })
const splitHeads = (g: Graph, x: Value, { heads, headSize }: Architecture) =>
  swapMiddle(g, g.op('Reshape', [x, g.ints([0, 0, heads, headSize])]))
const joinHeads = (g: Graph, x: Value) => g.op('Reshape', [swapMiddle(g, x), g.ints([0, 0, -1])])

/** From source tokens to what every decoder layer attends to, as [sources, heads, tokens, headSize]. */
export function buildEncoder(g: Graph, model: Architecture): void {
  const dims = ['sources', 'tokens']
  outputSource(g, model, model.encode(g, g.input('tokens', 'int32', dims), g.input('mask', 'float32', dims)))
}

/** The second half of `buildEncoder`, for a source that was encoded in another way. */
export function outputSource(g: Graph, model: Architecture, encoded: Value): void {
  for (let layer = 0; layer < model.layers; layer++) {
    const { key, value } = model.readSource(g, layer, encoded)
    g.keptOutput(`source.${layer}.key`, splitHeads(g, key, model))
    g.keptOutput(`source.${layer}.value`, splitHeads(g, value, model))
  }
}

/**
 * One step of decoding. A source's rows stand where a sequence's tokens usually do, so they all attend to one copy of
 * the source and of the cache (see `CacheSlots`). Only the best `count` tokens of each row leave the graph.
 */
export function buildDecoderStep(g: Graph, model: Architecture): void {
  const tokens = g.input('tokens', 'int32', ['sources', 'rows'])
  const position = g.input('position', 'int32', [1])
  const mask = g.input('mask', 'float32', ['sources', 'tokens'])
  let unseen = g.op('Unsqueeze', [g.op('Sub', [g.floats(1), mask]), g.ints([1, 2])])
  if (model.hidesSource) unseen = g.op('Add', [unseen, g.input('hidden', 'float32', ['sources', 1, 'rows', 'tokens'])])
  const sourceBias = g.op('Mul', [unseen, g.floats(MASKED)])
  const pastBias = biasByDistance(g, model, g.input('distances', 'int32', ['sources', 'rows', 'columns']))
  const cached = (name: string, length: string) =>
    g.input(name, 'float32', ['sources', model.heads, length, model.headSize])
  const queryHeads = (query: Value) =>
    splitHeads(g, model.scale === 1 ? query : g.op('Mul', [query, g.floats(model.scale)]), model)
  const scores = (query: Value, keys: Value) =>
    g.op('MatMul', [query, g.op('Transpose', [keys], { perm: [0, 1, 3, 2] })])
  const softmax = (x: Value, bias: Value) => g.op('Softmax', [g.op('Add', [x, bias])], { axis: -1 })
  const columns = (x: Value, from: number, to: number) => g.op('Slice', [x, g.ints([from]), g.ints([to]), g.ints([3])])

  let attention: Value = ''
  const hidden = model.decode(g, tokens, position, {
    self(layer, projected, own) {
      const query = queryHeads(projected)
      const [key, value] = [own.key, own.value].map((x) => splitHeads(g, x, model))
      g.keptOutput(`fresh.${layer}.key`, key)
      g.keptOutput(`fresh.${layer}.value`, value)
      // The token being read is scored apart from the cache, since appending it would copy the whole cache.
      const ownScore = g.op('ReduceSum', [g.op('Mul', [query, key]), g.ints([3])])
      const pastScores = scores(query, cached(`past.${layer}.key`, 'slots'))
      const weights = softmax(g.op('Concat', [ownScore, pastScores], { axis: 3 }), pastBias)
      const fromPast = g.op('MatMul', [columns(weights, 1, 2 ** 31 - 1), cached(`past.${layer}.value`, 'slots')])
      return joinHeads(g, g.op('Add', [g.op('Mul', [columns(weights, 0, 1), value]), fromPast]))
    },
    source(layer, projected) {
      attention = softmax(scores(queryHeads(projected), cached(`source.${layer}.key`, 'tokens')), sourceBias)
      return joinHeads(g, g.op('MatMul', [attention, cached(`source.${layer}.value`, 'tokens')]))
    },
  })

  const logProbabilities = model.predict?.(g, hidden, attention) ?? logSoftmax(g, model.logits(g, hidden))
  const [values, best] = g.ops('TopK', [logProbabilities, g.cast(g.input('count', 'int32', [1]), 'int64')], {}, 2)
  g.output('logProbabilities', values)
  g.output('best', g.cast(best, 'int32'), 'int32')
}

/** [sources, heads or 1, rows, columns]. The distance -1 picks the last row of the table, which masks. */
function biasByDistance(g: Graph, model: Architecture, distances: Value): Value {
  const rows = model.distanceBias()
  const table = g.floats([...rows.flat(), ...rows[0].map(() => MASKED)], [rows.length + 1, rows[0].length])
  return g.op('Transpose', [g.op('Gather', [table, distances])], { perm: [0, 3, 1, 2] })
}
