import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { planDownload } from '@/inference/onnx/store/fetch-model'
import type { Actor } from '../projects/actor'
import { requireAdmin } from '../projects/require-role'
import { modelNameInput, type ModelNameInput } from './downloads'

export const modelSizeSchema = z.object({ id: z.string(), revision: z.string(), bytes: z.int() })
export type ModelSize = z.output<typeof modelSizeSchema>

/** Someone waits at a page, and would rather be told than wait for minutes. */
function onPause(seconds: number): void {
  if (seconds > 10)
    throw new ParaPanelError('unavailable', `The model hub has had too many requests. Try again in ${seconds} seconds.`)
}

/** Asks the hub what a download would take. */
export async function getModelSize(actor: Actor, input: ModelNameInput): Promise<ModelSize> {
  requireAdmin(actor)
  const { id, revision, bytes } = await planDownload(parseInput(modelNameInput, input).name, { onPause })
  return { id, revision, bytes }
}
