import fs from 'node:fs'
import path from 'node:path'
import { ParaPanelError } from '@/core/error'
import { openEmbedded, runningEmbeddedUrl } from '@/lib/db/embedded/open-embedded'
import { settings } from '@/lib/settings'

type Work<T> = (url: string) => Promise<T>

/** Gives a command the database of DATABASE_URL, or else opens or creates the embedded one, which must not be running. */
export async function withOwnDatabase<T>(folder: string, work: Work<T>): Promise<T> {
  const { databaseUrl } = settings()
  if (databaseUrl) return work(databaseUrl)
  const { url, close } = await openEmbedded(folder)
  return work(url).finally(close)
}

/** The same for a database that must exist already, and that a server may be running. */
export async function withDatabase<T>(folder: string, work: Work<T>): Promise<T> {
  if (settings().databaseUrl) return withOwnDatabase(folder, work)
  if (!fs.existsSync(path.join(folder, 'database'))) {
    throw new ParaPanelError(
      'not-found',
      `There is no database in ${folder}. Name its folder with --data, or set DATABASE_URL.`,
    )
  }
  const running = await runningEmbeddedUrl(folder)
  return running ? work(running) : withOwnDatabase(folder, work)
}
