import { formatBytes } from '@/core/format-bytes'
import type { Device, DownloadProgress, Models } from '@/inference/models/models'
import { inform, startProgress, type Progress } from './progress'

/** Says how large a download is as it starts, and then how far it has got. */
export function downloadReporter(): (progress: DownloadProgress) => void {
  const running = new Map<string, Progress>()
  return ({ model, loaded, total }) => {
    if (!running.has(model)) {
      inform(`Downloading ${model} (${formatBytes(total)}), once.`)
      running.set(model, startProgress('Megabytes:', Math.round(total / 1e6)))
    }
    if (loaded < total) running.get(model)?.update(Math.round(loaded / 1e6))
    else running.get(model)?.finish()
  }
}

/** Lends a command its models, and says which device ran them. A command that asks for none loads no native code. */
export async function withModels<Result>(
  device: Device | 'auto',
  work: (models: Models) => Promise<Result>,
): Promise<Result> {
  const { openModels } = await import('@/inference/onnx/open-models')
  const models = openModels({ device, onProgress: downloadReporter(), onFallback: inform })
  try {
    const result = await work(models)
    if (models.device()) inform(`Models ran on: ${models.device()}`)
    return result
  } finally {
    await models.close()
  }
}
