import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { afterAll, afterEach, describe, expect, it, vi } from 'vitest'
import type { Device } from '../../models/models'
import { bestDevice } from './choose-device'
import { memoryForWeights } from './memory'
import { explainFailure, type Verdict } from './probe'
import { runApart } from './run-apart'

const folder = mkdtempSync(path.join(os.tmpdir(), 'parapanel-devices-'))
afterAll(() => rmSync(folder, { recursive: true }))
afterEach(() => vi.unstubAllEnvs())

describe('auto', () => {
  const failing =
    (...broken: Device[]) =>
    (device: Device): Verdict =>
      broken.includes(device) ? { usable: false, reason: `No ${device}.` } : { usable: true }

  it('says nothing when it gets the best device that the machine has', async () => {
    expect(await bestDevice([], failing())).toEqual({ device: 'cpu' })
    expect(await bestDevice(['cuda', 'webgpu'], failing('webgpu'))).toEqual({ device: 'cuda' })
  })

  it('names each device that it passes over, with the reason', async () => {
    expect(await bestDevice(['cuda', 'webgpu'], failing('cuda'))).toEqual({
      device: 'webgpu',
      notice: 'Models run on WebGPU. CUDA was passed over: No cuda.',
    })
    expect(await bestDevice(['cuda', 'webgpu'], failing('cuda', 'webgpu'))).toEqual({
      device: 'cpu',
      notice: 'Models run on the CPU. CUDA was passed over: No cuda. WebGPU was passed over: No webgpu.',
    })
  })
})

it.each([
  ['libcublasLt.so.13', 'CUDA 13'],
  ['libcudnn.so.9', 'cuDNN 9'],
  ['libcuda.so.1', 'NVIDIA’s driver'],
  ['libcufft.so.12', 'the CUDA toolkit'],
])('names %s when the loader misses it, and no folder', (library, owner) => {
  const missing = `${library}: cannot open shared object file: No such file or directory`
  const printed = `[E:onnxruntime] FAIL : Failed to load library /home/ada/libonnxruntime_providers_cuda.so with error: ${missing}\n`
  expect(explainFailure('cuda', 'Failed to load shared library', printed)).toBe(
    `${missing}. Install ${owner}, or add the folder of its libraries to LD_LIBRARY_PATH.`,
  )
})

it('outlives a driver that crashes, and keeps its last words', async () => {
  const file = path.join(folder, 'crash.mjs')
  writeFileSync(file, `process.stderr.write('device lost', () => process.kill(process.pid, 'SIGKILL'))`)
  expect(await runApart(file, [])).toEqual({ printed: 'device lost', ending: 'ended with SIGKILL' })
})

it.skipIf(process.platform === 'win32')('gives weights a share of the GPU’s memory, where that is known', async () => {
  writeFileSync(path.join(folder, 'nvidia-smi'), '#!/bin/sh\necho 24576; echo 6144\n', { mode: 0o755 })
  vi.stubEnv('PATH', folder)
  vi.stubEnv('PARAPANEL_MODEL_MEMORY_MB', '')
  expect(await memoryForWeights('cuda')).toBe(4096 * 2 ** 20)
  vi.stubEnv('PATH', path.join(folder, 'none'))
  expect(await memoryForWeights('webgpu')).toBe(await memoryForWeights('cpu'))
})
