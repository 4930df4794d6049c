import { execFile } from 'node:child_process'
import { existsSync, realpathSync } from 'node:fs'
import path from 'node:path'
import { promisify } from 'node:util'
import { afterEach, describe, expect, it, vi } from 'vitest'
import { chromiumPath, skipFor } from '@/scripts/dev/testing/needs'
import { bestDevice, chooseDevice } from '../onnx/devices/choose-device'
import { hasCudaProvider } from '../onnx/ort'
import { diagnose } from './diagnose'
import tinyModels from './tiny-models.json'

const DRIVER = 'vk_swiftshader_icd.json'
const chromium = chromiumPath()
/** Chromium ships SwiftShader, a software Vulkan driver, together with a Vulkan loader. */
const swiftShader = [chromium && path.dirname(realpathSync(chromium)), '/usr/lib/chromium'].find(
  (folder) => folder && existsSync(path.join(folder, DRIVER)),
)

function chooseDriver(file: string): void {
  vi.stubEnv('VK_ICD_FILENAMES', path.join(swiftShader!, file))
  vi.stubEnv('LD_LIBRARY_PATH', swiftShader!)
}
afterEach(() => vi.unstubAllEnvs())

const allPassed = tinyModels.map(({ family }) => expect.objectContaining({ family, error: null, passed: true }))

describe.skipIf(!swiftShader && skipFor('Chromium’s software Vulkan driver'))('WebGPU', { timeout: 600_000 }, () => {
  it('gives what the CPU gives for a tiny model of each family, and a software adapter is not chosen', async () => {
    chooseDriver(DRIVER)
    const [report] = (await diagnose('webgpu')).devices
    const reason = expect.stringContaining('software adapter')
    expect(report).toEqual({ device: 'webgpu', usable: true, reason, checks: allPassed })
    expect(await bestDevice(['webgpu'], () => ({ usable: true, reason: report.reason! }))).toEqual({
      device: 'cpu',
      notice: reason,
    })
  })

  it('keeps the cache and the logits on the device, refuses unknown tokens, and halves a batch that is too large', async () => {
    chooseDriver(DRIVER)
    const script = path.join(import.meta.dirname, '../onnx/fixtures/watch-webgpu.ts')
    const seen = JSON.parse((await promisify(execFile)(process.execPath, ['--import', 'tsx', script])).stdout)
    expect(seen.onGpu).toEqual(seen.onCpu.map((value: number) => expect.closeTo(value, 4)))
    // Two sources with two beams and 40 tokens to choose from. Each tensor of their cache is larger still.
    const logitsBytes = 2 * 2 * 40 * 4
    expect(seen.traffic.largestTensor).toBeLessThan(logitsBytes)
    expect(seen.traffic.mostInOneRun).toBeLessThan(seen.traffic.mostKept / 20)
    // The best tokens' numbers are copied inside each step, so a profile without any copy has not been read.
    expect(seen.traffic.copies).toBeGreaterThan(0)
    expect(seen.traffic.leftOnDevice).toBe(0)
    const { chatting } = seen
    expect(chatting.result).toEqual(chatting.onCpu.map((value: number) => expect.closeTo(value, 4)))
    // Four rows with 99 tokens to choose from. What stays is the shared opening: a key and a value for each of two layers.
    expect(chatting.traffic.largestTensor).toBeLessThan((4 * 99 * 4) / 4)
    expect(chatting.traffic.leftOnDevice).toBe(4)
    // Only the CPU also rounds what the weights are multiplied with.
    expect(chatting.quantised[1]).toEqual(chatting.quantised[0].map((value: number) => expect.closeTo(value, 1)))
    expect(seen.unknownToken).toMatch(/do not fit its config.json or its vocabulary/)
    expect(seen.batchSizes).toEqual([1, 1])
  })

  it('says what to install when there is no adapter', async () => {
    chooseDriver('no-such-driver.json')
    await expect(chooseDevice('webgpu')).rejects.toThrow(/The device webgpu is not available.*adapter.*libvulkan1/i)
  })
})

it('runs on CUDA as on the CPU where CUDA is installed, and else says why not', async () => {
  const [report] = (await diagnose('cuda')).devices
  if (hasCudaProvider() && existsSync('/dev/nvidiactl')) {
    expect(report).toMatchObject({ usable: true, checks: allPassed })
  } else {
    expect(report).toMatchObject({ usable: false, reason: expect.stringContaining('CUDA'), checks: [] })
    await expect(chooseDevice('cuda')).rejects.toThrow(report.reason!)
  }
})
