import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { log } from '../../log'
import { openBackend } from './backend'
import { openGateway } from './gateway'
import { lockFolder } from './lock-folder'
import { keepMaintained } from './maintain'

export interface EmbeddedDatabase {
  url: string
  close(): Promise<void>
}

function crash(reason: string): never {
  log.error({ reason }, 'The embedded database failed')
  process.exit(1)
}

/**
 * Runs Postgres inside this process, on the files in a data folder. `previousUrl` is the address that it had before a
 * restart, where its clients expect to find it again.
 */
export async function openEmbedded(dataFolder: string, previousUrl?: string): Promise<EmbeddedDatabase> {
  const unlock = await lockFolder(dataFolder)
  try {
    const previous = previousUrl ? new URL(previousUrl) : undefined
    const password = previous?.password ?? randomBytes(32).toString('hex')
    const folder = path.join(dataFolder, 'database')
    const backend = await openBackend(folder, crash)
    fs.chmodSync(folder, 0o700)
    const gateway = await openGateway(backend, { port: Number(previous?.port ?? 0), password })
    const stopMaintenance = keepMaintained(backend)
    return {
      url: `postgresql://postgres:${password}@127.0.0.1:${gateway.port}/postgres?sslmode=disable`,
      async close() {
        stopMaintenance()
        await gateway.close()
        await backend.close()
        unlock()
      },
    }
  } catch (error) {
    unlock()
    throw error
  }
}
