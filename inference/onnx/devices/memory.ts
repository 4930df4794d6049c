import { execFile } from 'node:child_process'
import os from 'node:os'
import { promisify } from 'node:util'
import type { Device } from '../../models/models'
import { wholeNumberSetting } from '../ort'

const MEBIBYTE = 2 ** 20

/** ONNX Runtime does not say how much memory a GPU has. Of several, this takes the smallest. */
async function nvidiaBytes(): Promise<number | undefined> {
  const query = ['--query-gpu=memory.total', '--format=csv,noheader,nounits']
  const answer = await promisify(execFile)('nvidia-smi', query, { timeout: 10_000 }).catch(() => undefined)
  const sizes = answer?.stdout.match(/^\d+/gm)
  return sizes ? Math.min(...sizes.map(Number)) * MEBIBYTE : undefined
}

/** How many bytes loaded weights may take. The rest is for the batches, and on the host for everything else. */
export async function memoryForWeights(device: Device): Promise<number> {
  const asked = wholeNumberSetting('PARAPANEL_MODEL_MEMORY_MB')
  if (asked) return asked * MEBIBYTE
  const own = device === 'cpu' ? undefined : await nvidiaBytes()
  return own ? (2 * own) / 3 : Math.min(os.totalmem(), process.constrainedMemory() || Infinity) / 3
}
