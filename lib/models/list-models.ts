import { knownModels, type KnownModel } from '@/inference/onnx/store/known-models'
import { modelsFolder } from '@/inference/onnx/store/names'
import type { Actor } from '../projects/actor'
import { downloads } from './downloads'

export type ModelView = KnownModel & { error: string | null }

/** The models on the server's machine, and the suggested ones. Only an administrator learns where they lie. */
export async function listModels(actor: Actor): Promise<{ folder: string | null; models: ModelView[] }> {
  const models = (await knownModels()).map((model) => {
    const error = model.state === 'interrupted' && actor.isAdmin ? downloads.get(model.id)?.error : undefined
    return { ...model, error: error ?? null }
  })
  return { folder: actor.isAdmin ? modelsFolder() : null, models }
}
