import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import type { Checkpoint } from '../checkpoint/checkpoint'

/** Qwen 2 adds biases to Llama's attention, and Qwen 3 a norm for each head. The tensors' names tell which is there. */
export const LLAMA_TYPES = ['llama', 'qwen2', 'qwen3']

/** Some checkpoints claim 100,000 tokens and more, whose keys and values would fit in no ordinary machine. */
const MOST_TOKENS = 8192

const count = z.int().positive()
const positive = z.number().positive()

const rope = z.object({
  rope_type: z.string().optional(),
  type: z.string().optional(),
  rope_theta: positive.optional(),
  factor: positive.default(1),
  low_freq_factor: positive.default(1),
  high_freq_factor: positive.default(4),
  original_max_position_embeddings: count.default(8192),
})

const llamaConfig = z.object({
  vocab_size: count,
  hidden_size: count,
  intermediate_size: count,
  num_hidden_layers: count,
  num_attention_heads: count,
  num_key_value_heads: count.nullish(),
  head_dim: count.nullish(),
  max_position_embeddings: count.default(2048),
  hidden_act: z.string().default('silu'),
  rms_norm_eps: positive.default(1e-6),
  tie_word_embeddings: z.boolean().default(false),
  rope_theta: positive.default(10_000),
  // transformers 5 renamed the first to the second.
  rope_scaling: rope.nullish(),
  rope_parameters: rope.nullish(),
  use_sliding_window: z.boolean().nullish(),
  sliding_window: count.nullish(),
  quantization_config: z.unknown().optional(),
})
type Config = z.output<typeof llamaConfig>

export interface Llama {
  layers: number
  heads: number
  /** Several heads may share one key and value. */
  keyHeads: number
  headSize: number
  vocabulary: number
  maxTokens: number
  activation: string
  epsilon: number
  /** How far each pair of a head's dimensions turns from one position to the next, in radians. */
  frequencies: Float32Array
  embedding: string
  /** The same as `embedding` if the two are tied. */
  output: string
  /** The shape of every weight matrix, by name. */
  matrices: Map<string, [outputs: number, inputs: number]>
}

function rotaryFrequencies(id: string, config: Config, headSize: number): Float32Array {
  const scaling = config.rope_parameters ?? config.rope_scaling ?? rope.parse({})
  const { factor, low_freq_factor: low, high_freq_factor: high } = scaling
  const theta = scaling.rope_theta ?? config.rope_theta
  const plain = Float32Array.from({ length: headSize / 2 }, (_, pair) => theta ** ((-2 * pair) / headSize))
  const kind = scaling.rope_type ?? scaling.type ?? 'default'
  if (kind === 'default') return plain
  if (kind === 'linear') return plain.map((frequency) => frequency / factor)
  if (kind !== 'llama3') {
    throw new ParaPanelError('invalid', `The model ${id} scales its positions by "${kind}", which is not supported.`)
  }
  // Llama 3 slows the pairs that turn few times within its original context, spares the fast ones, and blends between.
  return plain.map((frequency) => {
    const turns = (scaling.original_max_position_embeddings * frequency) / (2 * Math.PI)
    const spared = Math.min(1, Math.max(0, (turns - low) / (high - low)))
    return frequency * (spared + (1 - spared) / factor)
  })
}

export function describeLlama(checkpoint: Checkpoint): Llama {
  const { id, type } = checkpoint
  if (!LLAMA_TYPES.includes(type)) throw checkpoint.unsupported('a local chat model', LLAMA_TYPES)
  const config = checkpoint.config(llamaConfig)
  if (config.quantization_config) {
    const advice = 'Name the original checkpoint, and choose int8 or int4 in the option "weights".'
    throw new ParaPanelError('invalid', `The model ${id} was quantised by another tool. ${advice}`)
  }
  const { hidden_size: width, intermediate_size: inner, num_attention_heads: heads, vocab_size: vocabulary } = config
  const keyHeads = config.num_key_value_heads ?? heads
  const headSize = config.head_dim ?? Math.floor(width / heads)
  const embedding = 'model.embed_tokens.weight'
  const output = config.tie_word_embeddings ? embedding : 'lm_head.weight'

  const matrices: Llama['matrices'] = new Map([embedding, output].map((name) => [name, [vocabulary, width]]))
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const add = (name: string, ...shape: [number, number]) =>
      matrices.set(`model.layers.${layer}.${name}.weight`, shape)
    add('self_attn.q_proj', heads * headSize, width)
    add('self_attn.k_proj', keyHeads * headSize, width)
    add('self_attn.v_proj', keyHeads * headSize, width)
    add('self_attn.o_proj', width, heads * headSize)
    add('mlp.gate_proj', inner, width)
    add('mlp.up_proj', inner, width)
    add('mlp.down_proj', width, inner)
  }
  for (const [name, shape] of matrices) checkpoint.weights.locate(name, shape)

  // Within one window, sliding attention is plain attention.
  const window = (config.use_sliding_window && config.sliding_window) || Infinity
  return {
    layers: config.num_hidden_layers,
    heads,
    keyHeads,
    headSize,
    vocabulary,
    maxTokens: Math.min(config.max_position_embeddings, window, MOST_TOKENS),
    activation: config.hidden_act,
    epsilon: config.rms_norm_eps,
    frequencies: rotaryFrequencies(id, config, headSize),
    embedding,
    output,
    matrices,
  }
}
