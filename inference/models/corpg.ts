import { z } from 'zod'
import type { Decoder } from '../decoding/decoder'
import type { Spelling } from './seq2seq'

/** The whole model, the ablations of the paper's Table 3, and its baseline that reads a document as one sequence. */
export const VARIANTS = ['corpg', 'no-graph', 'positions', 'gat', 'transformer-doc'] as const
export type Variant = (typeof VARIANTS)[number]

export const readsGraph = (variant: Variant): boolean => variant === 'corpg' || variant === 'gat'

/** What a trained model's config.json holds besides T5's fields. */
export const corpgSettings = z.object({
  model_type: z.literal('corpg'),
  format: z.enum(['parapanel-corpg-1', 'parapanel-corpg-2']),
  variant: z.enum(VARIANTS),
  graph_heads: z.int().positive(),
  /** Only in format 2, whose own layers are this narrow, and which has a pointer. */
  graph_width: z.int().positive().optional(),
  epsilon: z.number(),
  lang: z.string(),
  /** What judged the graphs that it was trained on. Empty means the model of the COH metric. */
  order_model: z.string(),
  order_label: z.string(),
  d_model: z.int().positive(),
  decoder_start_token_id: z.int(),
  eos_token_id: z.int(),
})
export type CorpgSettings = z.output<typeof corpgSettings>

/** The most tokens in a sentence, which is what T5 was trained on. */
export const SENTENCE_TOKENS = 512

export interface CorpgSource {
  /** Each closes with the end token. */
  sentences: number[][]
  /** As in `CoherenceGraph`. A variant without a graph needs none. */
  probabilities?: number[][]
  /** Hides each sentence from the decoder once it has been told, so that it is not told again. */
  hideTold?: boolean
  /** For a model with a pointer: the order of the sentences. The decoder sees each only while it tells it. */
  order?: number[]
}

/**
 * A trained model. It closes each sentence with `eos_token_id`, and writes as many as the source has.
 * The last one closes with `special.end` instead.
 */
export interface Corpg extends Decoder<CorpgSource>, Spelling {
  settings: CorpgSettings
  /** For each source, its sentences' scores as the first one (row 0), and as the one after sentence i (row 1 + i). */
  point?(sources: CorpgSource[]): Promise<number[][][]>
}
