import path from 'node:path'
import type { Device } from '../../models/models'
import { hasCudaProvider } from '../ort'
import type { Probed } from './probe-process'
import { runApart } from './run-apart'

/** Any GPU squares the probe's matrix in a few milliseconds. A software adapter needs about a second. */
const HARDWARE_MILLISECONDS = 30

/** A usable device has a reason too if `auto` should pass it over. */
export type Verdict = { usable: true; reason?: string } | { usable: false; reason: string }

const NO_PROVIDER =
  'ONNX Runtime’s CUDA provider is not installed. It is an extra download, which every "npm ci" and so every upgrade ' +
  'removes. Run "ONNXRUNTIME_NODE_INSTALL=cuda12 node node_modules/onnxruntime-node/script/install" in ParaPanel’s ' +
  'folder. Despite that name, expect it to need CUDA 13, with cuDNN 9.'

const ADVICE = {
  cpu: '',
  cuda: 'It needs an NVIDIA GPU with its driver, and CUDA and cuDNN in the versions that the provider was built for.',
  webgpu:
    'It needs a GPU with a current driver. On Linux, install the Vulkan loader and the Vulkan driver of the GPU ' +
    '(on Debian: libvulkan1, and mesa-vulkan-drivers or NVIDIA’s driver).',
}

/** Without the C++ assertion that failed, and without folders, since a batch shows the reason to every member of its project. */
const tidy = (line: string) =>
  line
    .replace(/(?<!\S)\/\S*\//g, '')
    .replace(/^\S+\.cc:\d+ .* was false\. /, '')
    .trim()
    .replace(/\.?$/, '.')

/** ONNX Runtime throws "Failed to load shared library", and only prints which library that was. */
export function explainFailure(device: Device, thrown: string, printed: string): string {
  const loader = /Failed to load library \S+ with error: (.*)/.exec(printed)?.[1]
  const [, library, version] = /^(lib(?:cu|nv)\w+)\.so\.(\d+): cannot open/.exec(loader ?? '') ?? []
  if (!library) return `${tidy(loader ?? thrown.split('\n')[0])} ${ADVICE[device]}`.trim()
  const owner = library.startsWith('libcudnn')
    ? `cuDNN ${version}`
    : library === 'libcuda'
      ? 'NVIDIA’s driver'
      : /^libcu(?:blas|dart)|^libnvrtc/.test(library)
        ? `CUDA ${version}`
        : 'the CUDA toolkit'
  return `${tidy(loader!)} Install ${owner}, or add the folder of its libraries to LD_LIBRARY_PATH.`
}

/** Tries a device, and says why it does not work. */
export async function probeDevice(device: Device, signal?: AbortSignal): Promise<Verdict> {
  if (device === 'cuda' && !hasCudaProvider()) {
    const offered = process.platform === 'linux' && process.arch === 'x64'
    return { usable: false, reason: offered ? NO_PROVIDER : 'ONNX Runtime for Node has CUDA only on Linux x64.' }
  }
  const file = path.join(import.meta.dirname, `probe-process${path.extname(import.meta.url)}`)
  const ran = await runApart<Probed>(file, [device], signal)
  const found = ran.answer === undefined ? { error: `The process that tried it ${ran.ending}` } : ran.answer
  if (found.error !== undefined) return { usable: false, reason: explainFailure(device, found.error, ran.printed) }
  // ONNX Runtime does not say which adapter it got, so its speed has to.
  if (device !== 'webgpu' || found.milliseconds < HARDWARE_MILLISECONDS) return { usable: true }
  const took = `It took ${Math.round(found.milliseconds)} ms for what a GPU does in under ${HARDWARE_MILLISECONDS}`
  return { usable: true, reason: `${took}, so it is a software adapter or very busy. It is used only when named.` }
}
