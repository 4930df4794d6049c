import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { pipeline } from 'node:stream/promises'
import { ParaPanelError } from '@/core/error'
import { withConnection } from '../connect'
import { openBackend } from './backend'
import { openGateway } from './gateway'
import { POSTPONE_CHECKPOINTS } from './maintain'
import type { EmbeddedDatabase } from './open-embedded'

const LOG = 'pg_wal'
const CONTROL = 'global/pg_control'
const TRIES = 3
const POSTPONE_EVERY_MS = 10_000

/** Copies a folder whose files may grow, shrink or vanish meanwhile. */
async function copyFolder(from: string, to: string, except?: string): Promise<void> {
  await fs.promises.mkdir(to)
  for (const entry of await fs.promises.readdir(from, { withFileTypes: true })) {
    if (entry.name === except) continue
    const [source, target] = [path.join(from, entry.name), path.join(to, entry.name)]
    const copying = entry.isDirectory()
      ? copyFolder(source, target)
      : pipeline(fs.createReadStream(source, { highWaterMark: 2 ** 20 }), fs.createWriteStream(target))
    await copying.catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT' || error.path !== source) throw error
    })
  }
}

/**
 * The tables' files are copied at different moments, some in the middle of a write. The log is copied after them, so it
 * holds every change that they may have or lack, and Postgres mends the copy as it would after a power cut. That needs
 * the log from the last checkpoint before the copy, which a new checkpoint would discard.
 */
async function copyBetweenCheckpoints(folder: string, copy: string): Promise<void> {
  const lastCheckpoint = () => fs.promises.readFile(path.join(folder, CONTROL))
  for (let tries = 0; tries < TRIES; tries++) {
    await fs.promises.rm(copy, { recursive: true, force: true })
    const before = await lastCheckpoint()
    await copyFolder(folder, copy, LOG)
    await copyFolder(path.join(folder, LOG), path.join(copy, LOG))
    if (before.equals(await lastCheckpoint())) return
  }
  throw new ParaPanelError('unavailable', 'The database kept reorganising its files while they were copied')
}

/**
 * Opens a copy of the embedded database that runs at `url` on `dataFolder`, as it was at one moment. The running one goes
 * on serving meanwhile. The caller removes the folder `copy` afterwards.
 */
export async function openSnapshot(url: string, dataFolder: string, copy: string): Promise<EmbeddedDatabase> {
  await withConnection(url, async (client) => {
    await client.query(POSTPONE_CHECKPOINTS)
    // If this fails, the copy notices any checkpoint that gets through.
    const timer = setInterval(() => void client.query(POSTPONE_CHECKPOINTS).catch(() => {}), POSTPONE_EVERY_MS)
    await copyBetweenCheckpoints(path.join(dataFolder, 'database'), copy).finally(() => clearInterval(timer))
  })
  const fail = (reason: string): never => {
    throw new ParaPanelError('unavailable', `The copy of the database failed: ${reason}.`)
  }
  const backend = await openBackend(copy, fail, { durable: false })
  const password = randomBytes(32).toString('hex')
  const gateway = await openGateway(backend, { port: 0, password })
  return { url: gateway.url, close: () => gateway.close().then(backend.close) }
}
