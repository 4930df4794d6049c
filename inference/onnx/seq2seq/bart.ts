import { z } from 'zod'
import type { Checkpoint } from '../checkpoint/checkpoint'
import {
  addBias,
  attention,
  layerNorm,
  linear,
  linearActivate,
  linearAddNorm,
  lookUp,
  paddingBias,
  project,
} from '../graph/blocks'
import type { Graph, Value } from '../graph/graph'
import type { Architecture, Attend } from './architecture'
import { positionsOf, sinusoids } from './positions'

const count = z.int().positive()
const settings = z.object({
  d_model: count,
  encoder_layers: count,
  decoder_layers: count,
  encoder_attention_heads: count,
  decoder_attention_heads: count,
  max_position_embeddings: count.default(1024),
  activation_function: z.string().default('gelu'),
  scale_embedding: z.boolean().default(false),
})

const EPSILON = 1e-5
/** BART's table of positions begins with two unused rows. */
const POSITION_OFFSET = 2

/** BART, and Marian, which differs only in how it embeds: fixed positions and no norm. */
export function bart(checkpoint: Checkpoint): Architecture {
  const config = checkpoint.config(settings)
  const { d_model: width, decoder_attention_heads: heads, max_position_embeddings: maxTokens } = config
  // Tied tensors are saved under whichever of their names came first.
  const firstOf = (...names: string[]) => names.find((name) => checkpoint.weights.has(name)) ?? names[0]
  const wordsOf = (stack: string) =>
    firstOf(
      `${stack}.embed_tokens.weight`,
      'shared.weight',
      'decoder.embed_tokens.weight',
      'encoder.embed_tokens.weight',
    )
  const head = firstOf('lm_head.weight', wordsOf('decoder'))

  const embed = (g: Graph, stack: string, tokens: Value, positions: Value) => {
    let words = lookUp(g, tokens, wordsOf(stack))
    if (config.scale_embedding) words = g.op('Mul', [words, g.floats(Math.sqrt(width))])
    if (checkpoint.type === 'marian') {
      const table = g.once('sinusoids', () => g.floats(sinusoids(maxTokens, width), [maxTokens, width]))
      return g.op('Add', [words, g.op('Gather', [table, positions])])
    }
    const table = g.weight(`${stack}.embed_positions.weight`, [maxTokens + POSITION_OFFSET, width])
    const rows = g.op('Add', [positions, g.cast(g.ints(POSITION_OFFSET), 'int32')])
    return layerNorm(g, g.op('Add', [words, g.op('Gather', [table, rows])]), `${stack}.layernorm_embedding`, EPSILON)
  }

  const closeAttention = (g: Graph, attended: Value, x: Value, block: string) =>
    linearAddNorm(g, attended, x, { linear: `${block}.out_proj`, norm: `${block}_layer_norm`, epsilon: EPSILON })

  const selfAttention = (g: Graph, x: Value, stack: string, layer: number, attend: Attend['self']) => {
    const block = `${stack}.layers.${layer}.self_attn`
    const [query, key, value] = ['q', 'k', 'v'].map((part) => linear(g, x, `${block}.${part}_proj`))
    return closeAttention(g, attend(layer, query, { key, value }), x, block)
  }

  const feedForward = (g: Graph, x: Value, block: string) => {
    const inner = linearActivate(g, x, `${block}.fc1`, config.activation_function)
    return linearAddNorm(g, inner, x, { linear: `${block}.fc2`, norm: `${block}.final_layer_norm`, epsilon: EPSILON })
  }

  return {
    layers: config.decoder_layers,
    heads,
    headSize: width / heads,
    scale: (width / heads) ** -0.5,
    vocabulary: checkpoint.weights.shape(head)[0],
    maxTokens,

    encode(g, tokens, mask) {
      const bias = paddingBias(g, mask)
      const attend: Attend['self'] = (_, query, own) =>
        attention(g, { query, ...own, heads: config.encoder_attention_heads, bias })
      let x = embed(g, 'encoder', tokens, positionsOf(g, tokens))
      for (let layer = 0; layer < config.encoder_layers; layer++) {
        x = feedForward(g, selfAttention(g, x, 'encoder', layer, attend), `encoder.layers.${layer}`)
      }
      return x
    },

    readSource(g, layer, encoded) {
      const block = `decoder.layers.${layer}.encoder_attn`
      return { key: linear(g, encoded, `${block}.k_proj`), value: linear(g, encoded, `${block}.v_proj`) }
    },

    decode(g, tokens, positions, attend) {
      let x = embed(g, 'decoder', tokens, positions)
      for (let layer = 0; layer < config.decoder_layers; layer++) {
        const block = `decoder.layers.${layer}.encoder_attn`
        x = selfAttention(g, x, 'decoder', layer, attend.self)
        x = closeAttention(g, attend.source(layer, linear(g, x, `${block}.q_proj`)), x, block)
        x = feedForward(g, x, `decoder.layers.${layer}`)
      }
      return x
    },

    logits: (g, hidden) => addBias(g, project(g, hidden, head), g.optionalWeight('final_logits_bias')),
    distanceBias: () => [[0]],
  }
}
