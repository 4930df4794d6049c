import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import os from 'node:os'
import path from 'node:path'
import type * as Ort from 'onnxruntime-node'
import { ParaPanelError } from '@/core/error'
import type { Device } from '../models/models'

const require = createRequire(import.meta.url)
let library: typeof Ort | undefined

/** Loaded at first use, so that a platform without the native library can still do everything else. */
function ort(): typeof Ort {
  if (library) return library
  process.env.ORT_DISABLE_TELEMETRY ??= '1'
  // CUDA would multiply with 10 bits of precision in place of 23, and Node's binding has no option against that.
  process.env.NVIDIA_TF32_OVERRIDE ??= '0'
  try {
    library = require('onnxruntime-node') as typeof Ort
    // Every failure is also thrown, and is then reported once, in the user's terms.
    library.env.logLevel = 'fatal'
    return library
  } catch (error) {
    const reason = (error as Error).message.split('\n')[0]
    throw new ParaPanelError('unavailable', `ONNX Runtime cannot be loaded on this machine: ${reason}`)
  }
}

/** Whether the CUDA provider, an extra download, lies beside the library. `listSupportedBackends` always says yes. */
export function hasCudaProvider(): boolean {
  const binaries = path.join(path.dirname(require.resolve('onnxruntime-node')), '../bin/napi-v6')
  return existsSync(path.join(binaries, process.platform, process.arch, 'libonnxruntime_providers_cuda.so'))
}

/** Has ONNX Runtime print its errors, which say more than those that it throws. Call it before any session is made. */
export function printErrors(): void {
  ort().env.logLevel = 'error'
}

const OUT_OF_MEMORY = [
  /out of memory|failed to allocate|bad_alloc|ALLOC_FAILED|OUT_OF_\w*MEMORY|exceeds the max\w* \w*.*size/i,
  // WebGPU hands out a buffer that it could not allocate, and complains only when that is used.
  /Invalid Buffer.*due to a previous error/,
]

export const isOutOfMemory = (error: unknown): boolean =>
  error instanceof Error && OUT_OF_MEMORY.some((words) => words.test(error.message))

/** False once it has been disposed of. */
export const isOnDevice = (tensor: Ort.Tensor): boolean => tensor.location === 'gpu-buffer'

export const floatTensor = (data: Float32Array, dims: number[]): Ort.Tensor => new (ort().Tensor)('float32', data, dims)

/** Indices are int32, which every device has, and `Gather` takes. */
export const intTensor = (data: Int32Array, dims: number[]): Ort.Tensor => new (ort().Tensor)('int32', data, dims)

export function wholeNumberSetting(name: string): number | undefined {
  const text = process.env[name]
  if (!text) return undefined
  if (/^[1-9]\d*$/.test(text)) return Number(text)
  throw new ParaPanelError('invalid', `${name} must be a whole number above 0, not "${text}".`)
}

export const threadCount = (asked?: number): number =>
  asked ?? wholeNumberSetting('PARAPANEL_THREADS') ?? os.availableParallelism()

export interface SessionSettings {
  device: Device
  /** Where the graph's external weights lie. */
  dataFolder?: string
  threads?: number
  /** The outputs that stay on the device. */
  keptOutputs?: string[]
  /** Fails if an operator would run on the CPU instead. */
  withoutFallback?: boolean
}

export function createSession(model: Uint8Array, settings: SessionSettings): Promise<Ort.InferenceSession> {
  const { device, dataFolder, keptOutputs = [] } = settings
  return ort().InferenceSession.create(model, {
    executionProviders: [device],
    ...(keptOutputs.length > 0 && {
      preferredOutputLocation: Object.fromEntries(keptOutputs.map((name) => [name, 'gpu-buffer' as const])),
    }),
    // Left to itself, ONNX Runtime pins a thread to each core of the host, whatever this process may use.
    intraOpNumThreads: threadCount(settings.threads),
    // Shapes change with every batch, so a plan of memory per shape would only pile up.
    enableMemPattern: false,
    logSeverityLevel: 4,
    extra: {
      // On the CPU, the fused sum and norm takes several times as long as its parts.
      ...(device === 'cpu' ? { optimization: { disable_specified_optimizers: 'SkipLayerNormFusion' } } : {}),
      session: {
        // Threads that spin between operators are faster alone, but starve a web server on the same cores.
        intra_op: { spin_duration_us: '200' },
        force_spinning_stop: '1',
        disable_cpu_ep_fallback: settings.withoutFallback ? '1' : '0',
        ...(dataFolder ? { model_external_initializers_file_folder_path: dataFolder } : {}),
      },
    },
  })
}
