import { parseInput } from '@/core/parse-input'
import { planDownload } from '@/inference/onnx/store/fetch-model'
import type { Actor } from '../projects/actor'
import { requireAdmin } from '../projects/require-role'
import { modelNameInput, type ModelNameInput } from './downloads'

export interface ModelSize {
  id: string
  revision: string
  bytes: number
}

/** Asks the hub what a download would take. */
export async function getModelSize(actor: Actor, input: ModelNameInput): Promise<ModelSize> {
  requireAdmin(actor)
  const { id, revision, bytes } = await planDownload(parseInput(modelNameInput, input).name)
  return { id, revision, bytes }
}
