import { afterAll, beforeAll } from 'vitest'
import { disconnect } from '@/lib/db/client'
import { migrate } from '@/lib/db/migrate'
import { scratchDatabase, type DatabaseKind, type ScratchDatabase } from './scratch-database'

/** Gives the file or `describe` block a new, migrated database, which `db()` then uses. */
export function useTestDatabase(kind?: DatabaseKind): void {
  let database: ScratchDatabase | undefined
  let outerUrl: string | undefined

  beforeAll(async () => {
    database = await scratchDatabase(kind)
    await migrate(database.url)
    await disconnect()
    outerUrl = process.env.DATABASE_URL
    process.env.DATABASE_URL = database.url
  })

  afterAll(async () => {
    await disconnect()
    process.env.DATABASE_URL = outerUrl ?? ''
    await database?.drop()
  })
}
