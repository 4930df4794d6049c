import { z } from 'zod'
import { knownModels, knownModelSchema } from '@/inference/onnx/store/known-models'
import { modelsFolder } from '@/inference/onnx/store/names'
import type { Actor } from '../projects/actor'
import { downloads } from './downloads'
import { listWorkers, workerViewSchema } from './workers'

const modelViewSchema = knownModelSchema.extend({ error: z.string().nullable() }).meta({ id: 'Model' })
export type ModelView = z.output<typeof modelViewSchema>

export const listModelsReply = z.object({
  folder: z.string().nullable(),
  models: z.array(modelViewSchema),
  workers: z.array(workerViewSchema),
})

/** The models on the server's machine, the suggested ones, and the workers. Only an administrator learns where they are. */
export async function listModels(actor: Actor): Promise<z.output<typeof listModelsReply>> {
  const models = (await knownModels()).map((model) => {
    const error = model.state === 'interrupted' && actor.isAdmin ? downloads.get(model.id)?.error : undefined
    return { ...model, error: error ?? null }
  })
  return { folder: actor.isAdmin ? modelsFolder() : null, models, workers: await listWorkers(actor) }
}
