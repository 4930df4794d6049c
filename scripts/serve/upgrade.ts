import fs from 'node:fs'
import path from 'node:path'
import { writeBackup } from '@/lib/db/backup/write-backup'
import { withConnection } from '@/lib/db/connect'
import { appliedMigrations, knownMigrations, migrate, pendingMigrations } from '@/lib/db/migrate'
import { log } from '@/lib/log'
import { backupName, recall } from './data-folder'

/** Migrates the database. One that is embedded in `dataFolder` is backed up first, since nothing else looks after it. */
export async function upgrade(url: string, dataFolder: string | undefined, known = knownMigrations()): Promise<void> {
  const applied = await withConnection(url, appliedMigrations)
  if (pendingMigrations(applied, known).length === 0) return
  if (dataFolder && applied.length > 0) {
    const file = path.join(dataFolder, 'backups', backupName('before-upgrade'))
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 })
    await writeBackup(url, file, recall(dataFolder, 'secret'))
    log.info({ file }, 'Backed up the database before migrating it')
  }
  const migrations = await migrate(url, known)
  if (applied.length > 0) log.info({ migrations }, 'Migrated the database')
}
