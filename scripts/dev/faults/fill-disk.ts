import fs from 'node:fs'
import path from 'node:path'
import { ParaPanelError } from '@/core/error'
import { restoreBackup } from '@/lib/db/backup/restore-backup'
import { writeBackup } from '@/lib/db/backup/write-backup'
import { withConnection } from '@/lib/db/connect'
import { startDurableServer } from '../testing/durable-server'
import { scratchDatabase, scratchFolder, type DatabaseKind } from '../testing/scratch-database'
import { isHealthy, waitFor } from '../testing/server'
import { startBusyStudy, type Outcome } from './busy-study'

function fill(file: string): void {
  try {
    for (const block = Buffer.alloc(1 << 20, 1); ;) fs.appendFileSync(file, block)
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error
  }
}

/** The log's files are made in advance, so ratings alone would take long to reach the end of them. */
async function exhaustLog(url: string): Promise<void> {
  const useUpOne = `SELECT pg_logical_emit_message(true, '', ''), pg_switch_wal()`
  await waitFor('the log to run out of space', () =>
    withConnection(url, (client) => client.query(useUpOne)).then(
      () => false,
      () => true,
    ),
  )
}

/** A restore reads every row, and checks every key afresh. It throws if any is damaged. */
async function checkEveryRow(url: string): Promise<void> {
  const [folder, copy] = [scratchFolder(), await scratchDatabase('embedded')]
  try {
    await writeBackup(url, path.join(folder, 'backup.gz'))
    await restoreBackup(copy.url, path.join(folder, 'backup.gz'))
  } finally {
    fs.rmSync(folder, { recursive: true })
    await copy.drop()
  }
}

/** Fills the file system of `disk` while raters submit and a batch runs, until tables and log have failed; then frees it. */
export async function fillDisk(database: DatabaseKind, disk: string): Promise<Outcome> {
  const { blocks, bsize } = fs.statfsSync(disk)
  if (blocks * bsize > 2 ** 30)
    throw new ParaPanelError(
      'invalid',
      `${disk} would be filled, so it must be a file system of its own, of 1 GB at most.`,
    )
  const dataFolder = fs.mkdtempSync(path.resolve(disk, 'parapanel-'))
  // When this runs as root, Postgres runs as another user.
  fs.chmodSync(dataFolder, 0o711)
  const { server, cluster, stop } = await startDurableServer(database, { dataFolder })
  let study
  try {
    const busy = (study = await startBusyStudy(server, 2000))
    await busy.untilBusy()
    const ballast = path.join(dataFolder, 'ballast')
    fill(ballast)
    await waitFor('ratings to be refused', () => busy.failures() >= 30)
    await exhaustLog(server.databaseUrl)
    fs.rmSync(ballast)
    await cluster?.start()
    await waitFor('health', () => isHealthy(server.url))
    await busy.untilBusy()
    const outcome = await busy.finish()
    await checkEveryRow(server.databaseUrl)
    return outcome
  } finally {
    study?.abandon()
    await stop()
    fs.rmSync(dataFolder, { recursive: true })
  }
}
