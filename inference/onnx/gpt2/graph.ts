import { z } from 'zod'
import type { Checkpoint } from '../checkpoint/checkpoint'
import { activate, attention, embedding, layerNorm, logSoftmax, project } from '../graph/blocks'
import type { Graph, Value } from '../graph/graph'
import { packedFeeds, packedInputs, packIds } from '../graph/packing'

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
type Gpt2 = z.output<typeof gpt2Config>

export function describeGpt2(checkpoint: Checkpoint, job: string): Gpt2 {
  if (checkpoint.type !== 'gpt2') throw checkpoint.unsupported(job, ['gpt2'])
  return checkpoint.config(gpt2Config)
}

/** GPT-2 stores its weights as [inputs, outputs], unlike PyTorch's `Linear`. */
const multiply = (g: Graph, x: Value, layer: string) => g.op('MatMul', [x, g.weight(`${layer}.weight`)])
const affine = (g: Graph, x: Value, layer: string) => g.op('Add', [multiply(g, x, layer), g.weight(`${layer}.bias`)])

/** The last hidden states, [tokens, width]. Padding follows the text, where no token can see it, so there is no mask. */
function hiddenStates(g: Graph, config: Gpt2): Value {
  const { n_head: heads, n_embd: width, layer_norm_epsilon: epsilon } = config
  const { ids, positions, toRows, fromRows } = packedInputs(g)
  let x = g.op('Add', [embedding(g, ids, 'wte'), embedding(g, positions, 'wpe')])
  for (let index = 0; index < config.n_layer; index++) {
    const block = `h.${index}`
    const projected = affine(g, layerNorm(g, x, `${block}.ln_1`, epsilon), `${block}.attn.c_attn`)
    const [query, key, value] = g.ops('Split', [toRows(projected)], { axis: -1 }, 3)
    const scale =
      (config.scale_attn_weights ? Math.sqrt(heads / width) : 1) /
      (config.scale_attn_by_inverse_layer_idx ? index + 1 : 1)
    const context = fromRows(attention(g, { query, key, value, heads, scale, causal: true }))
    x = g.op('Add', [x, affine(g, context, `${block}.attn.c_proj`)])

    const wide = multiply(g, layerNorm(g, x, `${block}.ln_2`, epsilon), `${block}.mlp.c_fc`)
    const active = activate(g, wide, config.activation_function, g.weight(`${block}.mlp.c_fc.bias`))
    x = g.op('Add', [x, affine(g, active, `${block}.mlp.c_proj`)])
  }
  return layerNorm(g, x, 'ln_f', epsilon)
}

/** The log-probability of each token's successor, [tokens, 1]. The logits are large, and never leave the device. */
export function nextTokenScores(g: Graph, config: Gpt2): Value {
  const logits = project(g, hiddenStates(g, config), config.tie_word_embeddings ? 'wte.weight' : 'lm_head.weight')
  const next = g.input('next', 'int32', ['tokens'])
  g.indexes(next, g.weights.shape('wte.weight')[0])
  return g.op('GatherElements', [logSoftmax(g, logits), g.op('Unsqueeze', [next, g.ints([1])])], { axis: 1 })
}

/** The inputs of `nextTokenScores`. A row's last token is only predicted, so it is not read. */
export function gpt2Feeds(rows: number[][]) {
  return { ...packedFeeds(rows.map((row) => row.slice(0, -1))), next: packIds(rows.map((row) => row.slice(1))) }
}
