import type { Seq2Seq } from './generators/seq2seq'

export type Device = 'cpu' | 'cuda' | 'webgpu'

/** A checkpoint as a signature cites it. */
export interface ModelIdentity {
  /** A hub name or a folder. */
  id: string
  /** The hub commit, or a digest of a folder's files. */
  revision: string
}

export interface Embedder {
  dimensions: number
  /** One unit-length vector per text. */
  embed(texts: string[]): Promise<Float32Array[]>
}

/**
 * What metrics, generators and mining are handed, so that none of them loads native code.
 * `openModels` in `onnx/open-models.ts` is the real one.
 */
export interface Models {
  /** The device that models run on, once one has been loaded. */
  device(): Device | undefined
  /** Names a checkpoint without loading its weights. */
  identify(id: string): Promise<ModelIdentity>
  embedder(id: string): Promise<Embedder>
  seq2seq(id: string): Promise<Seq2Seq>
  close(): Promise<void>
}

/** How many bytes of a model have arrived. */
export interface DownloadProgress {
  model: string
  loaded: number
  total: number
}
