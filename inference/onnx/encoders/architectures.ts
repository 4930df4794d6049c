import { z } from 'zod'
import type { Checkpoint } from '../checkpoint/checkpoint'

/** The names of one block's modules in a checkpoint. */
export interface BlockNames {
  projections: [query: string, key: string, value: string]
  attentionOut: string
  attentionNorm: string
  expand: string
  contract: string
  outNorm: string
}

/** BERT and its relatives differ in names and a few numbers, which is all that this holds. */
export interface Encoder {
  layers: number
  heads: number
  width: number
  activation: string
  epsilon: number
  /** The most tokens in one input, special tokens included. */
  maxTokens: number
  /** RoBERTa counts positions from just after its padding id. */
  firstPosition: number
  segments: boolean
  embeddings: { words: string; positions: string; norm: string }
  /** ALBERT's embeddings are narrower than its blocks, and this module widens them. */
  widen?: string
  /** MPNet's table of attention biases by distance. */
  distanceBias?: string
  block(index: number): BlockNames
  /** The head for classifying a whole input. BART's sits on its decoder instead. */
  classifier?: { dense: string; activation: string; out: string }
}

const count = z.int().positive()

const bertConfig = z.object({
  num_hidden_layers: count,
  num_attention_heads: count,
  hidden_size: count,
  max_position_embeddings: count,
  hidden_act: z.string().default('gelu'),
  layer_norm_eps: z.number().default(1e-12),
  pad_token_id: z.int().nullish(),
  // Each of these would change the computation, so another value must not pass unnoticed.
  position_embedding_type: z.literal('absolute').optional(),
  is_decoder: z.literal(false).optional(),
  pruned_heads: z.strictObject({}).optional(),
})

const distilbertConfig = z.object({
  n_layers: count,
  n_heads: count,
  dim: count,
  max_position_embeddings: count,
  activation: z.string().default('gelu'),
})

const albertConfig = z.object({ num_hidden_groups: count.default(1), inner_group_num: z.literal(1).optional() })

const bartConfig = z.object({
  encoder_layers: count,
  encoder_attention_heads: count,
  d_model: count,
  max_position_embeddings: count.default(1024),
  activation_function: z.string().default('gelu'),
  scale_embedding: z.literal(false).optional(),
})

function named(prefix: string, projections: string[], rest: string[]): BlockNames {
  const [query, key, value, attentionOut, attentionNorm, expand, contract, outNorm] = [...projections, ...rest].map(
    (name) => `${prefix}.${name}`,
  )
  return { projections: [query, key, value], attentionOut, attentionNorm, expand, contract, outNorm }
}

const BERT_EMBEDDINGS = {
  words: 'embeddings.word_embeddings',
  positions: 'embeddings.position_embeddings',
  norm: 'embeddings.LayerNorm',
}
const BERT_FEED_FORWARD = ['intermediate.dense', 'output.dense', 'output.LayerNorm']

function bert(checkpoint: Checkpoint): Encoder {
  const config = checkpoint.config(bertConfig)
  return {
    layers: config.num_hidden_layers,
    heads: config.num_attention_heads,
    width: config.hidden_size,
    activation: config.hidden_act,
    epsilon: config.layer_norm_eps,
    maxTokens: config.max_position_embeddings,
    firstPosition: 0,
    segments: true,
    embeddings: BERT_EMBEDDINGS,
    block: (index) =>
      named(
        `encoder.layer.${index}`,
        ['attention.self.query', 'attention.self.key', 'attention.self.value'],
        ['attention.output.dense', 'attention.output.LayerNorm', ...BERT_FEED_FORWARD],
      ),
    classifier: { dense: 'pooler.dense', activation: 'tanh', out: 'classifier' },
  }
}

function roberta(checkpoint: Checkpoint): Encoder {
  const base = bert(checkpoint)
  const firstPosition = (checkpoint.config(bertConfig).pad_token_id ?? 1) + 1
  const classifier = { dense: 'classifier.dense', activation: 'tanh', out: 'classifier.out_proj' }
  return { ...base, firstPosition, maxTokens: base.maxTokens - firstPosition, classifier }
}

function mpnet(checkpoint: Checkpoint): Encoder {
  return {
    ...roberta(checkpoint),
    segments: false,
    distanceBias: 'encoder.relative_attention_bias',
    block: (index) =>
      named(
        `encoder.layer.${index}`,
        ['attention.attn.q', 'attention.attn.k', 'attention.attn.v'],
        ['attention.attn.o', 'attention.LayerNorm', ...BERT_FEED_FORWARD],
      ),
  }
}

const ORDER_HEAD = 'sop_classifier.classifier'

/** Whether an ALBERT checkpoint kept the sentence-order head of its pre-training. */
export const hasOrderHead = (checkpoint: Checkpoint): boolean => checkpoint.weights.has(`${ORDER_HEAD}.weight`)

function albert(checkpoint: Checkpoint): Encoder {
  const base = bert(checkpoint)
  const layersPerGroup = base.layers / checkpoint.config(albertConfig).num_hidden_groups
  return {
    ...base,
    widen: 'encoder.embedding_hidden_mapping_in',
    block: (index) =>
      named(
        `encoder.albert_layer_groups.${Math.floor(index / layersPerGroup)}.albert_layers.0`,
        ['attention.query', 'attention.key', 'attention.value'],
        ['attention.dense', 'attention.LayerNorm', 'ffn', 'ffn_output', 'full_layer_layer_norm'],
      ),
    classifier: { dense: 'pooler', activation: 'tanh', out: hasOrderHead(checkpoint) ? ORDER_HEAD : 'classifier' },
  }
}

function distilbert(checkpoint: Checkpoint): Encoder {
  const config = checkpoint.config(distilbertConfig)
  return {
    layers: config.n_layers,
    heads: config.n_heads,
    width: config.dim,
    activation: config.activation,
    epsilon: 1e-12,
    maxTokens: config.max_position_embeddings,
    firstPosition: 0,
    segments: false,
    embeddings: BERT_EMBEDDINGS,
    block: (index) =>
      named(
        `transformer.layer.${index}`,
        ['attention.q_lin', 'attention.k_lin', 'attention.v_lin'],
        ['attention.out_lin', 'sa_layer_norm', 'ffn.lin1', 'ffn.lin2', 'output_layer_norm'],
      ),
    classifier: { dense: 'pre_classifier', activation: 'relu', out: 'classifier' },
  }
}

/** BART's encoder on its own. */
function bart(checkpoint: Checkpoint): Encoder {
  const config = checkpoint.config(bartConfig)
  // Tied tensors are saved under whichever of their names came first.
  const tied = ['encoder.embed_tokens', 'shared', 'decoder.embed_tokens']
  const words = tied.find((name) => checkpoint.weights.has(`${name}.weight`)) ?? 'shared'
  return {
    layers: config.encoder_layers,
    heads: config.encoder_attention_heads,
    width: config.d_model,
    activation: config.activation_function,
    epsilon: 1e-5,
    maxTokens: config.max_position_embeddings,
    firstPosition: 2,
    segments: false,
    embeddings: { words, positions: 'encoder.embed_positions', norm: 'encoder.layernorm_embedding' },
    block: (index) =>
      named(
        `encoder.layers.${index}`,
        ['self_attn.q_proj', 'self_attn.k_proj', 'self_attn.v_proj'],
        ['self_attn.out_proj', 'self_attn_layer_norm', 'fc1', 'fc2', 'final_layer_norm'],
      ),
  }
}

const ARCHITECTURES = new Map(
  Object.entries({ bert, roberta, 'xlm-roberta': roberta, camembert: roberta, distilbert, albert, mpnet, bart }),
)

/** Throws unless the checkpoint is an encoder. `job` words that error. */
export function describeEncoder(checkpoint: Checkpoint, job: string): Encoder {
  const describe = ARCHITECTURES.get(checkpoint.type)
  if (!describe) throw checkpoint.unsupported(job, [...ARCHITECTURES.keys()])
  return describe(checkpoint)
}
