import { expect, it } from 'vitest'
import { diagnosisSchema } from '@/inference/doctor/diagnosis'
import { runCommand } from '../dev/testing/run-command'

it('runs the built-in models from the build, with no download, and gives a reason for each device that fails', async () => {
  const { stdout } = await runCommand(['doctor', '--json'], { HF_HUB_OFFLINE: '1', VK_ICD_FILENAMES: 'none.json' })
  const { devices, auto } = diagnosisSchema.parse(JSON.parse(stdout))
  expect(devices.map(({ device }) => device)).toEqual(['cpu', 'cuda', 'webgpu'])
  expect(devices[0]).toMatchObject({ usable: true, reason: null })
  expect(devices[0].checks.map(({ family }) => family)).toEqual(expect.arrayContaining(['BERT', 'GPT-2', 'CoRPG']))
  expect(devices.filter(({ usable, reason }) => !usable && !reason)).toEqual([])
  expect(devices.find(({ device }) => device === auto)?.usable).toBe(true)
})
