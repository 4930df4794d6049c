import { z } from 'zod'
import { knownModels, knownModelSchema } from '@/inference/onnx/store/known-models'
import { modelsFolder } from '@/inference/onnx/store/names'
import type { Actor } from '../projects/actor'
import { downloads } from './downloads'

const modelViewSchema = knownModelSchema.extend({ error: z.string().nullable() }).meta({ id: 'Model' })
export type ModelView = z.output<typeof modelViewSchema>

export const listModelsReply = z.object({ folder: z.string().nullable(), models: z.array(modelViewSchema) })

/** The models on the server's machine, and the suggested ones. Only an administrator learns where they lie. */
export async function listModels(actor: Actor): Promise<z.output<typeof listModelsReply>> {
  const models = (await knownModels()).map((model) => {
    const error = model.state === 'interrupted' && actor.isAdmin ? downloads.get(model.id)?.error : undefined
    return { ...model, error: error ?? null }
  })
  return { folder: actor.isAdmin ? modelsFolder() : null, models }
}
