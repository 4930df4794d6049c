import { expect, it } from 'vitest'
import { MODEL, useMockHub } from '@/inference/onnx/store/fixtures/mock-hub'
import { runCommand } from '../dev/testing/run-command'

async function stored(): Promise<string[]> {
  const { models } = JSON.parse((await runCommand(['models', 'list', '--json'])).stdout)
  return (models as { id: string; state: string }[]).filter(({ state }) => state === 'ready').map(({ id }) => id)
}

it('shows a size without downloading, and then fetches and removes', async () => {
  await useMockHub()
  expect((await runCommand(['models', 'fetch', MODEL, '--dry-run'])).stdout).toBe('lab/tiny takes 301 kB.\n')
  expect(await stored()).toEqual([])
  expect((await runCommand(['models', 'fetch', MODEL])).stderr).toContain('Downloading lab/tiny (301 kB)')
  expect(await stored()).toEqual([MODEL])
  expect((await runCommand(['models', 'remove', MODEL])).status).toBe(0)
  expect(await runCommand(['models', 'remove', MODEL])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('has not been downloaded'),
  })
})
