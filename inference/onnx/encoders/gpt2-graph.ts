import { z } from 'zod'
import { padIds } from '../batches'
import type { Checkpoint } from '../checkpoint/checkpoint'
import { activate, attention, embedding, layerNorm, project } from '../graph/blocks'
import type { Graph, Value } from '../graph/graph'
import { positionTensor } from './encoder-graph'

const count = z.int().positive()

const gpt2Config = z.object({
  n_layer: count,
  n_head: count,
  n_embd: count,
  n_positions: count,
  activation_function: z.string().default('gelu_new'),
  layer_norm_epsilon: z.number().default(1e-5),
  scale_attn_weights: z.boolean().default(true),
  scale_attn_by_inverse_layer_idx: z.boolean().default(false),
  tie_word_embeddings: z.boolean().default(true),
})
export type Gpt2 = z.output<typeof gpt2Config>

export function describeGpt2(checkpoint: Checkpoint, job: string): Gpt2 {
  if (checkpoint.type !== 'gpt2') throw checkpoint.unsupported(job, ['gpt2'])
  return checkpoint.config(gpt2Config)
}

/** GPT-2 stores its weights as [inputs, outputs], unlike PyTorch's `Linear`. */
const multiply = (g: Graph, x: Value, layer: string) => g.op('MatMul', [x, g.weight(`${layer}.weight`)])

/** Adds a layer's output to the residual stream. Gives the stream, and the stream after the next norm. */
function addThenNorm(g: Graph, x: Value, stream: Value, layer: string, norm: string, epsilon: number) {
  const parameters = [`${norm}.weight`, `${norm}.bias`, `${layer}.bias`].map((name) => g.weight(name))
  const sum = g.op('Add', [g.op('Add', [multiply(g, x, layer), parameters[2]]), stream])
  return { stream: sum, normed: g.op('LayerNormalization', [sum, parameters[0], parameters[1]], { epsilon }) }
}

/**
 * Adds GPT-2's blocks to a graph. `states` holds the stream after each block, and `hidden` the last one after its
 * norm: all [batch, tokens, width]. Padding follows the text, where no token can see it, so there is no mask.
 */
export function buildGpt2(g: Graph, config: Gpt2): { hidden: Value; states: Value[] } {
  const { n_layer: layers, n_head: heads, n_embd: width, layer_norm_epsilon: epsilon } = config
  const words = embedding(g, g.input('ids', 'int32', ['batch', 'tokens']), 'wte')
  let stream = g.op('Add', [words, embedding(g, g.input('positions', 'int32', ['tokens']), 'wpe')])
  let normed = layerNorm(g, stream, 'h.0.ln_1', epsilon)
  const states: Value[] = []
  for (let index = 0; index < layers; index++) {
    const block = `h.${index}`
    const projected = g.op('Add', [multiply(g, normed, `${block}.attn.c_attn`), g.weight(`${block}.attn.c_attn.bias`)])
    const [query, key, value] = g.ops('Split', [projected], { axis: -1 }, 3)
    const scale =
      (config.scale_attn_weights ? Math.sqrt(heads / width) : 1) /
      (config.scale_attn_by_inverse_layer_idx ? index + 1 : 1)
    const context = attention(g, { query, key, value, heads, scale, causal: true })
    const attended = addThenNorm(g, context, stream, `${block}.attn.c_proj`, `${block}.ln_2`, epsilon)

    const wide = multiply(g, attended.normed, `${block}.mlp.c_fc`)
    const active = activate(g, wide, config.activation_function, g.weight(`${block}.mlp.c_fc.bias`))
    const nextNorm = index + 1 < layers ? `h.${index + 1}.ln_1` : 'ln_f'
    ;({ stream, normed } = addThenNorm(g, active, attended.stream, `${block}.mlp.c_proj`, nextNorm, epsilon))
    states.push(stream)
  }
  return { hidden: normed, states }
}

/** The log-probability of each next token, [batch, tokens]. The logits are large, and never leave the device. */
export function nextTokenScores(g: Graph, hidden: Value, config: Gpt2): Value {
  const logits = project(g, hidden, config.tie_word_embeddings ? 'wte.weight' : 'lm_head.weight')
  const next = g.op('Unsqueeze', [g.input('next', 'int32', ['batch', 'tokens']), g.ints([2])])
  const chosen = g.op('GatherElements', [g.op('LogSoftmax', [logits], { axis: -1 }), next], { axis: 2 })
  return g.op('Squeeze', [chosen, g.ints([2])])
}

/** The inputs of both functions above. A row's last token is only predicted, so it is not read. */
export function gpt2Feeds(rows: number[][]) {
  const ids = padIds(rows.map((row) => row.slice(0, -1)))
  return { ids, next: padIds(rows.map((row) => row.slice(1))), positions: positionTensor(0, ids.dims[1]) }
}
