import { existsSync, readdirSync } from 'node:fs'
import { ParaPanelError } from '@/core/error'
import type { Device } from '../models/models'
import { encodeModel } from './graph/model-proto'
import { createSession, floatTensor, hasCudaProvider } from './ort'

const SIDE = 512
/** Any GPU squares that matrix in a few milliseconds. A software adapter needs about a second. */
const HARDWARE_MILLISECONDS = 30

const ADVICE = {
  cuda:
    'It needs an NVIDIA GPU on Linux x64, with CUDA 12 and cuDNN 9, and ONNX Runtime’s CUDA provider, which ' +
    '"ONNXRUNTIME_NODE_INSTALL=cuda12 node node_modules/onnxruntime-node/script/install" downloads.',
  webgpu:
    'It needs a GPU with a current driver. On Linux, install the Vulkan loader and the Vulkan driver of the GPU ' +
    '(on Debian: libvulkan1, and mesa-vulkan-drivers or NVIDIA’s driver).',
}

/** The fastest of some matrix products on a device, in milliseconds. Throws if the device is absent. */
async function probe(device: Device, runs: number): Promise<number> {
  const model = encodeModel({
    nodes: [{ type: 'MatMul', domain: '', inputs: ['x', 'x'], outputs: ['y'], attributes: {} }],
    initializers: [],
    inputs: [{ name: 'x', type: 'float32', dims: [SIDE, SIDE] }],
    outputs: [{ name: 'y', type: 'float32' }],
  })
  const session = await createSession(model, { device, threads: 1, withoutFallback: true })
  try {
    let fastest = Infinity
    for (let run = 0; run < runs; run++) {
      const started = performance.now()
      await session.run({ x: floatTensor(new Float32Array(SIDE * SIDE), [SIDE, SIDE]) })
      fastest = Math.min(fastest, performance.now() - started)
    }
    return fastest
  } finally {
    await session.release()
  }
}

/** Asking for an adapter where there is none prints warnings, so a machine without a GPU is not asked. */
function mayHaveGpu(): boolean {
  if (process.platform !== 'linux' || existsSync('/dev/nvidiactl') || existsSync('/dev/dxg')) return true
  return existsSync('/dev/dri') && readdirSync('/dev/dri').some((name) => name.startsWith('renderD'))
}

/** ONNX Runtime does not say which adapter it got, so its speed has to. The first run compiles the shader. */
export const hasHardwareWebGpu = async (): Promise<boolean> =>
  (await probe('webgpu', 3).catch(() => Infinity)) < HARDWARE_MILLISECONDS

async function bestDevice(): Promise<Device> {
  if (hasCudaProvider() && Number.isFinite(await probe('cuda', 1).catch(() => Infinity))) return 'cuda'
  return mayHaveGpu() && (await hasHardwareWebGpu()) ? 'webgpu' : 'cpu'
}

/** The device that models will run on. One that is named and absent is an error, and never replaced by another. */
export async function chooseDevice(wanted: Device | 'auto'): Promise<Device> {
  if (wanted === 'auto') return bestDevice()
  if (wanted === 'cpu') return wanted
  await probe(wanted, 0).catch((error: unknown) => {
    if (error instanceof ParaPanelError) throw error
    throw new ParaPanelError('invalid', `The device ${wanted} is not available. ${ADVICE[wanted]}`)
  })
  return wanted
}
