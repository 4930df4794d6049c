import { activate, addBias, logSoftmax, project, rmsNorm } from '../graph/blocks'
import type { Graph, Value } from '../graph/graph'
import type { Llama } from './architecture'
import { cached } from './cache'
import type { QuantisedMatrix } from './quantised-file'

/** `MatMulNBits` then rounds its input to 8 bits too, block by block, which makes a CPU many times as fast. */
const INTEGER_ARITHMETIC = 4

/** Reads the weight matrices, from the checkpoint or else from their quantised copy. */
function matrixReader(g: Graph, quantised?: Map<string, QuantisedMatrix>) {
  function multiply(x: Value, name: string): Value {
    const matrix = quantised?.get(name)
    if (!matrix) return project(g, x, name)
    const { file, rows, columns, blocksPerRow, bits, block } = matrix
    const codes = g.external(file, matrix.codes, 'uint8', [rows, blocksPerRow, (block * bits) / 8])
    const scales = g.external(file, matrix.scales, 'float32', [rows, blocksPerRow])
    const accuracy = g.device === 'cpu' ? INTEGER_ARITHMETIC : 0
    const attributes = { K: columns, N: rows, bits, block_size: block, accuracy_level: accuracy }
    return g.op('com.microsoft.MatMulNBits', [x, codes, scales], attributes)
  }
  function lookUp(ids: Value, name: string): Value {
    const matrix = quantised?.get(name)
    if (!matrix) return g.op('Gather', [g.weight(name), ids])
    const { file, rows, columns, blocksPerRow, bits, block } = matrix
    const codes = g.external(file, matrix.codes, 'uint8', [rows, blocksPerRow * block])
    const scales = g.external(file, matrix.scales, 'float32', [rows, blocksPerRow])
    const padded = g.op('com.microsoft.GatherBlockQuantized', [codes, ids, scales], { bits, block_size: block })
    return g.op('Slice', [padded, g.ints([0]), g.ints([columns]), g.ints([1])])
  }
  const linear = (x: Value, layer: string) =>
    addBias(g, multiply(x, `${layer}.weight`), g.optionalWeight(`${layer}.bias`))
  return { multiply, lookUp, linear }
}

/**
 * Attention from the new tokens to the shared opening, to their source's earlier tokens, and to each other. The three
 * are scored apart, since joining them would copy the cache at every step. Inputs and result are [tokens, width].
 */
function attention(g: Graph, model: Llama) {
  const { keyHeads, headSize } = model
  const group = model.heads / keyHeads
  const reshape = (x: Value, ...shape: number[]) => g.op('Reshape', [x, g.ints(shape)])
  const swap = (x: Value, ...perm: number[]) => g.op('Transpose', [x], { perm })
  const sizeOf = (x: Value, axis: number) => g.op('Shape', [x], { start: axis, end: axis + 1 })
  const listOf = (...sizes: Value[]) => g.op('Concat', sizes, { axis: 0 })
  const scores = (query: Value, keys: Value) =>
    g.device === 'cpu'
      ? g.op('com.microsoft.FusedMatMul', [query, keys], { transB: 1 })
      : g.op('MatMul', [query, swap(keys, 0, 1, 3, 2)])

  const tokenOfCell = g.input('tokenOfCell', 'int32', ['sources', 'longest'])
  const cellOfToken = g.input('cellOfToken', 'int32', ['tokens'])
  // The heads that share a key stand where further tokens would, so that no key is repeated.
  const toHeads = (x: Value) =>
    reshape(swap(reshape(g.op('Gather', [x, tokenOfCell]), 0, 0, keyHeads, -1), 0, 2, 1, 3), 0, 0, -1, headSize)
  const fromHeads = (x: Value) => {
    const cells = reshape(swap(reshape(x, 0, 0, -1, group * headSize), 0, 2, 1, 3), -1, model.heads * headSize)
    return g.op('Gather', [cells, cellOfToken])
  }
  const mask = g.input('mask', 'float32', ['sources', 'longest', 'columns'])
  const [sources, longest, columns] = [0, 1, 2].map((axis) => sizeOf(mask, axis))
  const repeated = g.op('Expand', [g.op('Unsqueeze', [mask, g.ints([2])]), g.ints([1, 1, group, 1])])
  const bias = g.op('Reshape', [repeated, listOf(sources, g.ints([1, -1]), columns)])

  // All sources meet the shared keys in one product, which reads them once.
  const queries = g.op('Mul', [longest, g.ints([group])])
  const together = listOf(g.ints([1, keyHeads]), g.op('Mul', [sources, queries]), g.ints([-1]))
  const apart = listOf(g.ints([keyHeads]), sources, queries, g.ints([-1]))
  const acrossSources = (x: Value, work: (joined: Value) => Value) =>
    swap(g.op('Reshape', [work(g.op('Reshape', [swap(x, 1, 0, 2, 3), together])), apart]), 1, 0, 2, 3)

  return (layer: number, projected: Value, key: Value, value: Value): Value => {
    const [keys, values] = [cached(g, model, `${layer}.key`, key), cached(g, model, `${layer}.value`, value)]
    const query = toHeads(g.op('Mul', [projected, g.floats(headSize ** -0.5)]))
    const all = [
      acrossSources(query, (joined) => scores(joined, keys.shared)),
      scores(query, keys.past),
      scores(query, toHeads(key)),
    ]
    const shares = g.op('Softmax', [g.op('Add', [g.op('Concat', all, { axis: 3 }), bias])], { axis: -1 })
    const widths = g.once('widths', () => listOf(sizeOf(keys.shared, 2), sizeOf(keys.past, 2), longest))
    const [shared, past, fresh] = g.ops('Split', [shares, widths], { axis: 3 }, 3)
    const parts = [
      acrossSources(shared, (joined) => g.op('MatMul', [joined, values.shared])),
      g.op('MatMul', [past, values.past]),
      g.op('MatMul', [fresh, toHeads(value)]),
    ]
    return fromHeads(parts.reduce((sum, part) => g.op('Add', [sum, part])))
  }
}

/** Turns queries or keys by their tokens' positions. The angles are fed for each token, so the operator counts from 0. */
function rotation(g: Graph, { headSize }: Llama) {
  const [cos, sin] = ['cos', 'sin'].map((name) => g.input(name, 'float32', ['tokens', headSize / 2]))
  return (x: Value): Value => {
    const turned = g.op('com.microsoft.RotaryEmbedding', [g.op('Unsqueeze', [x, g.ints([0])]), g.ints([0]), cos, sin])
    return g.op('Squeeze', [turned, g.ints([0])])
  }
}

/**
 * The one graph that reads prompts, takes steps and scores texts, so that the weights are loaded once. `TokenReader`
 * feeds it. Of the logits, only the `count` best and the `targets` of the `asked` tokens leave it.
 */
export function buildLlama(g: Graph, model: Llama, quantised?: Map<string, QuantisedMatrix>): void {
  const { multiply, lookUp, linear } = matrixReader(g, quantised)
  const norm = (x: Value, layer: string) => rmsNorm(g, x, layer, model.epsilon)
  const normHeads = (x: Value, layer: string) => {
    if (!g.weights.has(`${layer}.weight`)) return x
    return g.op('Flatten', [norm(g.op('Reshape', [x, g.ints([0, -1, model.headSize])]), layer)], { axis: 1 })
  }
  const [attend, rotate] = [attention(g, model), rotation(g, model)]
  const asked = g.input('asked', 'int32', ['asked'])
  const ids = g.input('ids', 'int32', ['tokens'])
  const targets = g.input('targets', 'int32', ['asked', 'targets'])
  for (const input of [ids, targets]) g.indexes(input, model.vocabulary)

  let x = lookUp(ids, model.embedding)
  for (let layer = 0; layer < model.layers; layer++) {
    const block = `model.layers.${layer}`
    const input = norm(x, `${block}.input_layernorm`)
    const [query, key] = ['q', 'k'].map((name) =>
      rotate(normHeads(linear(input, `${block}.self_attn.${name}_proj`), `${block}.self_attn.${name}_norm`)),
    )
    let context = attend(layer, query, key, linear(input, `${block}.self_attn.v_proj`))
    // From here on, the last layer matters only for the tokens whose successors are asked for.
    if (layer === model.layers - 1) [x, context] = [x, context].map((all) => g.op('Gather', [all, asked]))
    x = g.op('Add', [x, linear(context, `${block}.self_attn.o_proj`)])

    const normed = norm(x, `${block}.post_attention_layernorm`)
    const gate = activate(g, linear(normed, `${block}.mlp.gate_proj`), model.activation)
    const gated = g.op('Mul', [gate, linear(normed, `${block}.mlp.up_proj`)])
    x = g.op('Add', [x, linear(gated, `${block}.mlp.down_proj`)])
  }

  const all = logSoftmax(g, multiply(norm(x, 'model.norm'), model.output))
  const [values, best] = g.ops('TopK', [all, g.cast(g.input('count', 'int32', [1]), 'int64')], {}, 2)
  g.output('logProbabilities', values)
  g.output('best', g.cast(best, 'int32'), 'int32')
  g.output('ofTargets', g.op('GatherElements', [all, targets], { axis: 1 }))
}
