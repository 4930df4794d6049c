import type { CorpgSettings } from '../../models/corpg'
import { layerNorm, linear, linearActivate } from '../graph/blocks'
import type { Graph, Value } from '../graph/graph'
import type { Architecture } from '../seq2seq/architecture'
import { outputSource } from '../seq2seq/graphs'

// These mirror inference/corpg/python, which names the equations.

const NORM_EPSILON = 1e-5
export const DIRECTIONS = ['along', 'against'] as const

/** As in `NarrowCombination`. */
const NARROW_CHANGE = 0.02

export const nodeWidth = (settings: CorpgSettings): number => settings.graph_width ?? settings.d_model

export function buildSentenceEncoder(g: Graph, model: Architecture): void {
  const dims = ['sentences', 'tokens']
  g.output('words', model.encode(g, g.input('tokens', 'int32', dims), g.input('mask', 'float32', dims)))
}

/** One layer of the graph GRU over one document, in both directions. `edges` holds 0 and 1. */
export function buildGraphLayer(g: Graph, settings: CorpgSettings): void {
  const { graph_heads: heads, variant } = settings
  const width = nodeWidth(settings)
  const means = g.input('sentences', 'float32', ['nodes', settings.d_model])
  const sentences = settings.graph_width ? layerNorm(g, linear(g, means, 'narrow.0'), 'narrow.1', NORM_EPSILON) : means
  const edges = g.input('edges', 'float32', ['nodes', 'nodes'])
  const byHead = (x: Value, perm: number[]) =>
    g.op('Transpose', [g.op('Reshape', [x, g.ints([0, heads, -1])])], { perm })
  const withSentences = (x: Value) => g.op('Concat', [x, sentences], { axis: 1 })

  function gather(layer: string, nodes: Value, visible: Value): Value {
    const query = g.op('Mul', [linear(g, sentences, `${layer}.q`), g.floats((width / heads) ** -0.5)])
    const scores = g.op('MatMul', [byHead(query, [1, 0, 2]), byHead(linear(g, nodes, `${layer}.k`), [1, 2, 0])])
    const hidden = g.op('Mul', [g.op('Sub', [visible, g.floats(1)]), g.floats(1e30)])
    const weights = g.op('Mul', [g.op('Softmax', [g.op('Add', [scores, hidden])], { axis: -1 }), visible])
    const gathered = g.op('MatMul', [weights, byHead(linear(g, nodes, `${layer}.v`), [1, 0, 2])])
    const joined = g.op('Flatten', [g.op('Transpose', [gathered], { perm: [1, 0, 2] })], { axis: 1 })
    return linear(g, joined, `${layer}.o`)
  }

  function cell(layer: string, gathered: Value): Value {
    if (variant === 'gat') return g.op('Add', [gathered, sentences])
    const [update, reset] = ['z', 'r'].map((gate) =>
      g.op('Sigmoid', [linear(g, withSentences(gathered), `${layer}.${gate}`)]),
    )
    const candidate = linearActivate(g, withSentences(g.op('Mul', [reset, gathered])), `${layer}.m`, 'tanh')
    return g.op('Add', [gathered, g.op('Mul', [update, g.op('Sub', [candidate, gathered])])])
  }

  for (const direction of DIRECTIONS) {
    const layer = `graph.${direction}`
    const visible = direction === 'along' ? edges : g.op('Transpose', [edges])
    const gathered = gather(`${layer}.attention`, g.input(direction, 'float32', ['nodes', width]), visible)
    g.output(`next.${direction}`, layerNorm(g, cell(`${layer}.cell`, gathered), `${layer}.norm`, NORM_EPSILON))
  }
}

/** From one document's nodes and edges to the scores that `Corpg.point` gives. */
export function buildPointer(g: Graph, settings: CorpgSettings): void {
  const nodes = g.input('nodes', 'float32', ['nodes', nodeWidth(settings)])
  const edges = g.op('Unsqueeze', [g.input('edges', 'float32', ['nodes', 'nodes']), g.ints([2])])
  const last = g.op('Unsqueeze', [linear(g, nodes, 'pointer.last'), g.ints([1])])
  const after = g.op('Add', [last, g.op('Mul', [edges, g.weight('pointer.edge')])])
  const next = g.op('Unsqueeze', [linear(g, nodes, 'pointer.next'), g.ints([0])])
  const places = [g.weight('pointer.start'), after].map((place) => g.op('Add', [place, next]))
  g.output('scores', linear(g, g.op('Tanh', [g.op('Concat', places, { axis: 0 })]), 'pointer.score'))
}

/** From each word's vector, and its sentence's from the graph, to what the decoder attends to. */
export function buildMemory(g: Graph, model: Architecture, settings: CorpgSettings): void {
  const words = g.input('words', 'float32', ['sources', 'tokens', settings.d_model])
  const context = g.input('context', 'float32', ['sources', 'tokens', nodeWidth(settings)])
  if (settings.variant === 'transformer-doc') return outputSource(g, model, words)
  const combined = linearActivate(g, g.op('Concat', [words, context], { axis: 2 }), 'combination.linear', 'relu')
  const memory = settings.graph_width
    ? g.op('Add', [words, g.op('Mul', [linear(g, combined, 'combination.widen'), g.floats(NARROW_CHANGE)])])
    : layerNorm(g, combined, 'combination.norm', NORM_EPSILON)
  outputSource(g, model, memory)
}

/** Adds the copy mechanism. The source's tokens come as floats, like all else that `CachedDecoding` keeps. */
export const withCopying = (model: Architecture): Architecture => ({
  ...model,
  predict(g, hidden, attention) {
    const gate = linear(g, hidden, 'copy_gate')
    // ONNX Runtime's Sigmoid is an approximation, which is far off in the logarithm of a gate that is nearly shut.
    const share = (x: Value, logit: Value) =>
      g.op('Div', [x, g.op('Add', [g.op('Exp', [g.op('Neg', [logit])]), g.floats(1)])])
    const generated = share(g.op('Softmax', [model.logits(g, hidden)], { axis: -1 }), gate)
    const copied = share(g.op('ReduceMean', [attention], { axes: [1], keepdims: 0 }), g.op('Neg', [gate]))
    const tokens = g.op('Unsqueeze', [g.input('copyable', 'float32', ['sources', 'tokens']), g.ints([1])])
    const places = g.op('Expand', [g.cast(tokens, 'int32'), g.op('Shape', [copied])])
    return g.op('Log', [g.op('ScatterElements', [generated, places, copied], { axis: 2, reduction: 'add' })])
  },
})
