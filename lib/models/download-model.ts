import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { fetchModel } from '@/inference/onnx/store/fetch-model'
import { hubName } from '@/inference/onnx/store/names'
import { log } from '../log'
import type { Actor } from '../projects/actor'
import { requireAdmin } from '../projects/require-role'
import { downloads, modelNameInput, type Download, type ModelNameInput } from './downloads'

export const downloadModelReply = z.object({ id: z.string() })

/** Starts a download, and answers once it is under way. A model that the hub refuses is an error here and now. */
export async function downloadModel(actor: Actor, input: ModelNameInput): Promise<z.output<typeof downloadModelReply>> {
  requireAdmin(actor)
  const id = hubName(parseInput(modelNameInput, input).name)
  const earlier = downloads.get(id)
  if (earlier && !earlier.error) return { id }

  await new Promise<unknown>((started, refused) => {
    const stop = new AbortController()
    const ended = fetchModel(id, { signal: stop.signal, onProgress: started, onPause: started }).then(
      () => started(downloads.delete(id)),
      (error: unknown) => {
        const explained = error instanceof ParaPanelError
        if (!explained && !stop.signal.aborted) log.error({ err: error, model: id }, 'A model download failed')
        download.error = explained ? error.message : 'The download stopped. The server’s log says why.'
        refused(error)
      },
    )
    const download: Download = { stop, ended: ended.then(() => undefined) }
    downloads.set(id, download)
  })
  return { id }
}
