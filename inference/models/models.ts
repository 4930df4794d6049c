import { z } from 'zod'
import type { LocalChatModel, WeightFormat } from './chat-model'
import type { Corpg } from './corpg'
import type { Seq2Seq } from './seq2seq'

export const DEVICES = ['cpu', 'cuda', 'webgpu'] as const
export type Device = (typeof DEVICES)[number]
export const DEVICE_NAMES: Record<Device, string> = { cpu: 'CPU', cuda: 'CUDA', webgpu: 'WebGPU' }

/** A checkpoint as a signature cites it. */
export interface ModelIdentity {
  /** A hub name or a folder. */
  id: string
  /** The hub commit, or a digest of a folder's files. */
  revision: string
}

/** How many bytes of a model have arrived. */
export const downloadProgressSchema = z.object({ model: z.string(), loaded: z.int(), total: z.int() })
export type DownloadProgress = z.output<typeof downloadProgressSchema>

export type TwoTexts = readonly [first: string, second: string]

export interface Embedding {
  vector: Float32Array
  /** How many windows the text took. */
  windows: number
}

export interface Embedder {
  dimensions: number
  /** One unit-length vector per text. A text that is too long for the model gets the mean over its windows. */
  embed(texts: string[]): Promise<Float32Array[]>
  /** The same, with what a note needs. */
  read(texts: string[]): Promise<Embedding[]>
}

/** The mean cosine of each token with its best match in the other text. */
export interface TokenMatch {
  /** Over the second text's tokens. */
  precision: number
  /** Over the first text's tokens. */
  recall: number
  /** How many windows the longer text took. */
  windows: number
}

export interface TokenMatcher {
  /** Null where a text has no tokens. */
  match(pairs: TwoTexts[]): Promise<(TokenMatch | null)[]>
}

export interface Likelihood {
  /** The sum of negative log-probabilities. */
  loss: number
  /** How many tokens were scored: all but the first. */
  tokens: number
  windows: number
}

export interface LanguageModel {
  likelihoods(texts: string[]): Promise<Likelihood[]>
}

export interface PairClassifier {
  labels: string[]
  /** The most tokens that both texts may have together. */
  maxTokens: number
  /** A probability per label, or null where a pair is too long. */
  classify(pairs: TwoTexts[]): Promise<(number[] | null)[]>
}

export interface PairReader {
  /**
   * What a frozen encoder makes of two sentences that it reads together: the features that a sentence-order head
   * weighs. Null where a pair is too long, or a sentence has no tokens.
   */
  features(pairs: TwoTexts[]): Promise<(Float32Array | null)[]>
}

export interface Entity {
  /** In UTF-16 units of the text as it was given. */
  start: number
  end: number
  /** The checkpoint's own name for it, such as `PER`. */
  type: string
  probability: number
}

export interface EntityTagger {
  /** Texts of any length. */
  entities(texts: string[]): Promise<Entity[][]>
}

/** What can be told about a checkpoint without loading its weights. */
export interface ModelDescription extends ModelIdentity {
  /** `model_type` of its configuration, such as `roberta`. */
  type: string
  /** The class that saved it, such as `RobertaForMaskedLM`. */
  architecture?: string
  layers?: number
  vocabularySize?: number
  /** As its model card declares them. Empty if it does not. */
  languages: string[]
  /** The language whose sentences `train-corpg` has taught it to paraphrase. */
  paraphrases?: string
}

/**
 * What metrics, generators and mining are handed, so that none of them loads native code.
 * `openModels` in `onnx/open-models.ts` is the real one. Every `id` is a hub name or a folder.
 */
export interface Models {
  /** The device that models run on, once one has been loaded. */
  device(): Device | undefined
  /** Downloads a checkpoint if need be, but does not load its weights. */
  identify(id: string): Promise<ModelDescription>
  embedder(id: string): Promise<Embedder>
  /** Compares tokens by their vectors after `layer` blocks of an encoder. */
  tokenMatcher(id: string, layer: number): Promise<TokenMatcher>
  /** In float32 unless `weights` says otherwise. */
  languageModel(id: string, weights?: WeightFormat): Promise<LanguageModel>
  chatModel(id: string, weights: WeightFormat): Promise<LocalChatModel>
  pairClassifier(id: string): Promise<PairClassifier>
  pairReader(id: string): Promise<PairReader>
  entityTagger(id: string): Promise<EntityTagger>
  seq2seq(id: string): Promise<Seq2Seq>
  corpg(id: string): Promise<Corpg>
  close(): Promise<void>
}
