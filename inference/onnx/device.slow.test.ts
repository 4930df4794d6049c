import { execFile } from 'node:child_process'
import { existsSync, realpathSync } from 'node:fs'
import path from 'node:path'
import { promisify } from 'node:util'
import { describe, expect, it } from 'vitest'
import { chromiumPath, skipFor } from '@/scripts/dev/testing/needs'
import { hasCudaProvider } from './ort'

const DRIVER = 'vk_swiftshader_icd.json'
const chromium = chromiumPath()
/** Chromium ships SwiftShader, a software Vulkan driver, together with a Vulkan loader. */
const swiftShader = [chromium && path.dirname(realpathSync(chromium)), '/usr/lib/chromium'].find(
  (folder) => folder && existsSync(path.join(folder, DRIVER)),
)

async function runFamilies(device: string, env: Record<string, string> = {}) {
  const args = ['--import', 'tsx', path.join(import.meta.dirname, 'fixtures/run-families.ts'), device]
  const { stdout } = await promisify(execFile)(process.execPath, args, { env: { ...process.env, ...env } })
  return JSON.parse(stdout) as { device: string; results: Record<string, number[]>; hardware?: boolean; auto?: string }
}

function expectSameResults(found: Record<string, number[]>, expected: Record<string, number[]>) {
  const close = Object.entries(expected).map(([name, values]) => [name, values.map((x) => expect.closeTo(x, 3))])
  expect(found).toEqual(Object.fromEntries(close))
}

describe.skipIf(!swiftShader && skipFor('Chromium’s software Vulkan driver'))('WebGPU', { timeout: 600_000 }, () => {
  it('gives what the CPU gives for a tiny model of each family, and a software adapter is not chosen', async () => {
    const env = { VK_ICD_FILENAMES: path.join(swiftShader!, DRIVER), LD_LIBRARY_PATH: swiftShader! }
    const [webgpu, cpu] = await Promise.all([runFamilies('webgpu', env), runFamilies('cpu')])
    expect(webgpu).toMatchObject({ device: 'webgpu', hardware: false, auto: expect.not.stringMatching('webgpu') })
    expectSameResults(webgpu.results, cpu.results)
  })

  it('says what to install when there is no adapter', async () => {
    const env = { VK_ICD_FILENAMES: path.join(swiftShader!, 'no-such-driver.json') }
    await expect(runFamilies('webgpu', env)).rejects.toThrow(/The device webgpu is not available.*libvulkan1/)
  })
})

it('runs on CUDA as on the CPU where CUDA is installed, and else says what to install', async () => {
  if (hasCudaProvider() && existsSync('/dev/nvidiactl')) {
    expectSameResults((await runFamilies('cuda')).results, (await runFamilies('cpu')).results)
  } else {
    await expect(runFamilies('cuda')).rejects.toThrow(
      /The device cuda is not available.*ONNXRUNTIME_NODE_INSTALL=cuda12/,
    )
  }
})
