import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { log } from '../../log'
import { writePrivateFile } from '../../private-file'
import { openBackend } from './backend'
import { openGateway } from './gateway'
import { isFolderLocked, lockFolder } from './lock-folder'
import { keepMaintained } from './maintain'

export interface EmbeddedDatabase {
  url: string
  close(): Promise<void>
}

const urlFile = (dataFolder: string) => path.join(dataFolder, 'database-url')

/** The address of the database that another process runs on this data folder, if one does. */
export async function runningEmbeddedUrl(dataFolder: string): Promise<string | undefined> {
  const file = urlFile(dataFolder)
  return fs.existsSync(file) && (await isFolderLocked(dataFolder)) ? fs.readFileSync(file, 'utf8') : undefined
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
    const { url } = gateway
    if (url !== previousUrl) writePrivateFile(urlFile(dataFolder), url)
    const stopMaintenance = keepMaintained(backend)
    return {
      url,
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
