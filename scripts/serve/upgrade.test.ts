import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, it, onTestFinished } from 'vitest'
import { restoreBackup } from '@/lib/db/backup/restore-backup'
import { withConnection } from '@/lib/db/connect'
import { appliedMigrations, migrate, toMigration } from '@/lib/db/migrate'
import { lacks } from '../dev/testing/needs'
import { scratchDatabase, scratchFolder, type DatabaseKind } from '../dev/testing/scratch-database'
import { upgrade } from './upgrade'

const first = toMigration('1_notes', `CREATE TABLE notes (body text); INSERT INTO notes VALUES ('kept')`)
const second = toMigration('2_rename', 'ALTER TABLE notes RENAME body TO text')
const rows = (url: string) => withConnection(url, async (client) => (await client.query('SELECT * FROM notes')).rows)

async function newDatabase(kind?: DatabaseKind): Promise<string> {
  const { url, drop } = await scratchDatabase(kind)
  onTestFinished(drop)
  return url
}

describe('upgrading', () => {
  it('backs an embedded database up before it changes it, and only then', async () => {
    const [url, folder] = [await newDatabase('embedded'), scratchFolder()]
    onTestFinished(() => fs.rmSync(folder, { recursive: true }))
    await upgrade(url, folder, [first])
    await upgrade(url, folder, [first])
    expect(fs.readdirSync(folder)).toEqual([])

    await upgrade(url, folder, [first, second])
    expect(await rows(url)).toEqual([{ text: 'kept' }])
    const [backup] = fs.readdirSync(path.join(folder, 'backups'))
    const earlier = await newDatabase()
    await restoreBackup(earlier, path.join(folder, 'backups', backup), [first])
    expect(await rows(earlier)).toEqual([{ body: 'kept' }])
  })

  it('refuses data from a newer or a different version', async () => {
    const url = await newDatabase()
    await migrate(url, [first, second])
    await expect(upgrade(url, undefined, [first])).rejects.toThrow('comes from a newer version')
    await expect(upgrade(url, undefined, [first, toMigration(second.name, 'SELECT 1')])).rejects.toThrow(
      '2_rename differs',
    )
  })

  it('undoes all of a migration that fails', async () => {
    const url = await newDatabase()
    await expect(migrate(url, [first, toMigration('2_bad', 'DELETE FROM notes; SELECT 1 / 0')])).rejects.toThrow(
      '2_bad failed',
    )
    expect(await rows(url)).toEqual([{ body: 'kept' }])
    expect(await withConnection(url, appliedMigrations)).toMatchObject([{ name: first.name }])
  })
})

it.skipIf(await lacks('postgres'))('applies each migration once when several servers start at once', async () => {
  const url = await newDatabase('postgres')
  const applied = await Promise.all([1, 2, 3, 4, 5].map(() => migrate(url, [first, second])))
  expect(applied.flat().sort()).toEqual([first.name, second.name])
})
