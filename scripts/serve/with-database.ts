import { openEmbedded, runningEmbeddedUrl } from '@/lib/db/embedded/open-embedded'
import { settings } from '@/lib/settings'

/**
 * Gives a command the database of DATABASE_URL, or else the one in the data folder. If a server is running on that
 * folder, the command may `join` it, and is refused otherwise.
 */
export async function withDatabase<T>(
  folder: string,
  { join }: { join: boolean },
  work: (url: string) => Promise<T>,
): Promise<T> {
  const running = settings().databaseUrl ?? (join ? await runningEmbeddedUrl(folder) : undefined)
  if (running) return work(running)
  const { url, close } = await openEmbedded(folder)
  return work(url).finally(close)
}
