import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { hubName } from '@/inference/onnx/store/names'
import { removeStoredModel } from '@/inference/onnx/store/stored-models'
import type { Actor } from '../projects/actor'
import { requireAdmin } from '../projects/require-role'
import { downloads, modelNameInput, type ModelNameInput } from './downloads'

/** Deletes a model's files, and first stops its download if this server started one. Scores stay. */
export async function removeModel(actor: Actor, input: ModelNameInput): Promise<{ id: string; freedBytes: number }> {
  requireAdmin(actor)
  const id = hubName(parseInput(modelNameInput, input).name)
  const download = downloads.get(id)
  download?.stop.abort(new ParaPanelError('conflict', `The download of ${id} was cancelled.`))
  await download?.ended
  downloads.delete(id)
  return { id, freedBytes: (await removeStoredModel(id)).bytesOnDisk }
}
