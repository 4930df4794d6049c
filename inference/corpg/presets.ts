import type { Variant } from '../models/corpg'

/** `Recipe` in python/corpg/config.py says what these mean. */
export interface Recipe {
  batch_tokens: number
  learning_rate: number
  warmup: number
  dropout: number
  label_smoothing: number
}

/** python/corpg/stages.py says what each teaches. */
export type Stage = 'sentences' | 'order' | 'documents'

export interface Preset {
  /** A T5 checkpoint. It gives the vocabulary, and the weights too unless there are `sizes`. */
  base: string
  /** Of a Transformer that starts from random weights. */
  sizes?: Record<'d_model' | 'd_kv' | 'd_ff' | 'num_heads' | 'num_layers' | 'num_decoder_layers', number>
  /** Given where the checkpoint stays frozen, and only adapters and CoRPG's own layers are trained and kept. */
  stage?: Stage
  epochs: number
  /** See python/corpg/aids.py. Like `epochs`, they may change when a run resumes. */
  aids: { drills: number; correction: number }
  recipe: Recipe
}

export const ADAPTER_RANK = 8
export const GRAPH_WIDTH = 128

const staged = (stage: Stage, epochs: number, recipe: Pick<Recipe, 'batch_tokens' | 'learning_rate'>): Preset => ({
  base: 'google/flan-t5-base',
  stage,
  epochs,
  aids: { drills: 0, correction: stage === 'order' ? 0.5 : 0 },
  recipe: { ...recipe, warmup: 30, dropout: 0, label_smoothing: 0 },
})

export const PRESETS = {
  sentences: staged('sentences', 1, { batch_tokens: 500, learning_rate: 3e-3 }),
  order: staged('order', 10, { batch_tokens: 8000, learning_rate: 2e-3 }),
  documents: staged('documents', 0.25, { batch_tokens: 450, learning_rate: 1e-3 }),
  t5: {
    base: 'google/flan-t5-small',
    epochs: 3,
    aids: { drills: 1, correction: 0.8 },
    recipe: { batch_tokens: 1000, learning_rate: 5e-4, warmup: 50, dropout: 0, label_smoothing: 0 },
  },
  // The values of the authors' own run. Their peak rate follows from the width and the warm-up.
  paper: {
    base: 'google-t5/t5-small',
    sizes: { d_model: 512, d_kv: 64, d_ff: 2048, num_heads: 8, num_layers: 6, num_decoder_layers: 6 },
    epochs: 80,
    aids: { drills: 0, correction: 0 },
    recipe: { batch_tokens: 20_000, learning_rate: 7e-4, warmup: 4000, dropout: 0.1, label_smoothing: 0.1 },
  },
} satisfies Record<string, Preset>

/** The lambdas of section 4.4. The paper's Transformer-doc has none unless its row says so. */
export const defaultDiversity = (variant: Variant): number[] => (variant === 'transformer-doc' ? [] : [2, 1])
