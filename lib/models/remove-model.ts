import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { hubName } from '@/inference/onnx/store/names'
import { removeStoredModel } from '@/inference/onnx/store/stored-models'
import type { Actor } from '../projects/actor'
import { requireAdmin } from '../projects/require-role'
import { downloads, modelNameInput, type ModelNameInput } from './downloads'

export const removeModelReply = z.object({ id: z.string(), freedBytes: z.int() })

/** Deletes a model's files, and first stops its download if this server started one. Scores stay. */
export async function removeModel(actor: Actor, input: ModelNameInput): Promise<z.output<typeof removeModelReply>> {
  requireAdmin(actor)
  const id = hubName(parseInput(modelNameInput, input).name)
  const download = downloads.get(id)
  download?.stop.abort(new ParaPanelError('conflict', `The download of ${id} was cancelled.`))
  await download?.ended
  downloads.delete(id)
  return { id, freedBytes: (await removeStoredModel(id)).bytesOnDisk }
}
