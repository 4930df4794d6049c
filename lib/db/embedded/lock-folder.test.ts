import fs from 'node:fs'
import path from 'node:path'
import { afterAll, expect, it } from 'vitest'
import { scratchFolder } from '@/scripts/dev/testing/scratch-database'
import { isFolderLocked, lockFolder } from './lock-folder'

const parent = scratchFolder()
afterAll(() => fs.rmSync(parent, { recursive: true }))

it.each(['short', 'long'.repeat(40)])('lets one of several claimants have the folder %s', async (name) => {
  const folder = path.join(parent, name)
  fs.mkdirSync(folder)
  const claims = await Promise.allSettled([1, 2, 3].map(() => lockFolder(folder)))
  const granted = claims.filter((claim) => claim.status === 'fulfilled')
  expect(granted).toHaveLength(1)
  expect(await isFolderLocked(folder)).toBe(true)
  granted[0].value()
  expect(await isFolderLocked(folder)).toBe(false)
  ;(await lockFolder(folder))()
})
