import { z } from 'zod'
import type { Checkpoint } from '../checkpoint/checkpoint'
import { attention, linear, linearActivate, lookUp, paddingBias, project, rmsNorm } from '../graph/blocks'
import type { Graph, Value } from '../graph/graph'
import type { Architecture, Attend } from './architecture'
import { distanceBucket, positionsOf } from './positions'

const count = z.int().positive()
const settings = z.object({
  d_model: count,
  d_kv: count,
  num_heads: count,
  num_layers: count,
  num_decoder_layers: count.nullish(),
  n_positions: count.default(512),
  relative_attention_num_buckets: count.default(32),
  relative_attention_max_distance: count.default(128),
  layer_norm_epsilon: z.number().default(1e-6),
  feed_forward_proj: z.string().optional(),
  tie_word_embeddings: z.boolean().optional(),
  scale_decoder_outputs: z.boolean().optional(),
})

/** T5, T5 1.1, Flan-T5 and mT5. */
export function t5(checkpoint: Checkpoint): Architecture {
  const config = checkpoint.config(settings)
  const { weights } = checkpoint
  const { num_heads: heads, relative_attention_num_buckets: buckets } = config
  const farthest = config.relative_attention_max_distance
  const layers = config.num_decoder_layers ?? config.num_layers
  const feedForwardKind = config.feed_forward_proj ?? (checkpoint.type === 'mt5' ? 'gated-gelu' : 'relu')
  const activation = feedForwardKind === 'gated-gelu' ? 'gelu_new' : feedForwardKind.replace('gated-', '')
  const tied = config.tie_word_embeddings ?? checkpoint.type !== 'mt5'
  // Tied tensors are saved under whichever of their names came first.
  const words =
    ['shared.weight', 'encoder.embed_tokens.weight', 'decoder.embed_tokens.weight'].find((name) => weights.has(name)) ??
    'shared.weight'
  const head = tied && !weights.has('lm_head.weight') ? words : 'lm_head.weight'

  const norm = (g: Graph, x: Value, layer: string) => rmsNorm(g, x, layer, config.layer_norm_epsilon)
  const residual = (g: Graph, x: Value, block: string, body: (normed: Value) => Value) =>
    g.op('Add', [x, body(norm(g, x, `${block}.layer_norm`))])

  const selfAttention = (g: Graph, x: Value, stack: string, layer: number, attend: Attend['self']) => {
    const block = `${stack}.block.${layer}.layer.0`
    return residual(g, x, block, (normed) => {
      const [query, key, value] = ['q', 'k', 'v'].map((part) => linear(g, normed, `${block}.SelfAttention.${part}`))
      return linear(g, attend(layer, query, { key, value }), `${block}.SelfAttention.o`)
    })
  }

  const feedForward = (g: Graph, x: Value, block: string) =>
    residual(g, x, block, (normed) => {
      const dense = `${block}.DenseReluDense`
      const inner = feedForwardKind.startsWith('gated-')
        ? g.op('Mul', [linearActivate(g, normed, `${dense}.wi_0`, activation), linear(g, normed, `${dense}.wi_1`)])
        : linearActivate(g, normed, `${dense}.wi`, activation)
      return linear(g, inner, `${dense}.wo`)
    })

  /** Gives a bucket's bias for each head. Only a stack's first layer holds the table. */
  const biasTable = (stack: string) => {
    const name = `${stack}.block.0.layer.0.SelfAttention.relative_attention_bias.weight`
    weights.locate(name, [buckets, heads])
    const table = weights.read(name)
    return (bucket: number) => [...table.subarray(bucket * heads, (bucket + 1) * heads)]
  }

  /** [1, heads, queries, keys]. The encoder spends half its buckets on each direction. */
  const encoderBias = (g: Graph, tokens: Value) => {
    const biasOf = biasTable('encoder')
    const half = Math.floor(buckets / 2)
    const rows = Array.from({ length: 2 * farthest + 1 }, (_, at) =>
      biasOf((at > farthest ? half : 0) + distanceBucket(Math.abs(at - farthest), half, farthest)),
    )
    const positions = g.cast(positionsOf(g, tokens), 'float32')
    const ahead = g.op('Sub', [positions, g.op('Unsqueeze', [positions, g.ints([1])])])
    const row = g.op('Clip', [g.op('Add', [ahead, g.floats(farthest)]), g.floats(0), g.floats(2 * farthest)])
    const bias = g.op('Gather', [g.floats(rows.flat(), [rows.length, heads]), g.cast(row, 'int32')])
    return g.op('Unsqueeze', [g.op('Transpose', [bias], { perm: [2, 0, 1] }), g.ints([0])])
  }

  return {
    layers,
    heads,
    headSize: config.d_kv,
    scale: 1,
    vocabulary: weights.shape(head)[0],
    maxTokens: config.n_positions,

    encode(g, tokens, mask) {
      const bias = g.op('Add', [encoderBias(g, tokens), paddingBias(g, mask)])
      const attend: Attend['self'] = (_, query, own) => attention(g, { query, ...own, heads, bias, scale: 1 })
      let x = lookUp(g, tokens, words)
      for (let layer = 0; layer < config.num_layers; layer++) {
        x = feedForward(g, selfAttention(g, x, 'encoder', layer, attend), `encoder.block.${layer}.layer.1`)
      }
      return norm(g, x, 'encoder.final_layer_norm')
    },

    readSource(g, layer, encoded) {
      const block = `decoder.block.${layer}.layer.1.EncDecAttention`
      return { key: linear(g, encoded, `${block}.k`), value: linear(g, encoded, `${block}.v`) }
    },

    decode(g, tokens, _positions, attend) {
      let x = lookUp(g, tokens, words)
      for (let layer = 0; layer < layers; layer++) {
        const block = `decoder.block.${layer}.layer.1`
        x = residual(g, selfAttention(g, x, 'decoder', layer, attend.self), block, (normed) => {
          const query = linear(g, normed, `${block}.EncDecAttention.q`)
          return linear(g, attend.source(layer, query), `${block}.EncDecAttention.o`)
        })
        x = feedForward(g, x, `decoder.block.${layer}.layer.2`)
      }
      return norm(g, x, 'decoder.final_layer_norm')
    },

    logits(g, hidden) {
      const scaled = config.scale_decoder_outputs ?? tied
      return project(g, scaled ? g.op('Mul', [hidden, g.floats(config.d_model ** -0.5)]) : hidden, head)
    },

    distanceBias() {
      const biasOf = biasTable('decoder')
      return Array.from({ length: farthest + 1 }, (_, distance) => biasOf(distanceBucket(distance, buckets, farthest)))
    },
  }
}
