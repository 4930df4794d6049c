import { PrismaPg } from '@prisma/adapter-pg'
import { ParaPanelError } from '@/core/error'
import { log } from '../log'
import { settings } from '../settings'
import { singleton } from '../singleton'
import { Pool } from './connect'
import { Prisma, PrismaClient } from './generated/client'
import { statementNamer } from './statement-names'

export { Prisma }
export type Tx = Prisma.TransactionClient

const shared = singleton<{ client?: PrismaClient }>('db', () => ({}))

export function databaseUrl(): string {
  const url = settings().databaseUrl
  if (!url) throw new ParaPanelError('unavailable', 'DATABASE_URL is not set.')
  return url
}

function connect(): PrismaClient {
  const pool = new Pool(databaseUrl(), { max: settings().poolSize, idleTimeoutMillis: 60_000 })
  const nameOf = statementNamer()
  const adapter = new PrismaPg(pool, {
    statementNameGenerator: ({ sql }) => (pool.keepsStatements ? nameOf(sql) : ''),
    disposeExternalPool: true,
    onPoolError: (error) => log.debug({ err: error }, 'An idle database connection was lost'),
  })
  // The minimal format leaves a query's arguments out of its errors, and so out of the log.
  return new PrismaClient({ adapter, errorFormat: 'minimal' })
}

/** The process's Prisma client, which connects to DATABASE_URL when first used. */
export const db = (): PrismaClient => (shared.client ??= connect())

/**
 * Runs `work` in one transaction. Inside it use only `tx`: the embedded database serves one transaction at a time,
 * so a query through `db()` would wait for this one to end.
 */
export function transaction<T>(
  work: (tx: Tx) => Promise<T>,
  options: { isolationLevel?: Prisma.TransactionIsolationLevel } = {},
): Promise<T> {
  return db().$transaction(work, { maxWait: 120_000, timeout: 3_600_000, ...options })
}

/** Closes the connections. The next `db()` opens new ones. */
export async function disconnect(): Promise<void> {
  const { client } = shared
  shared.client = undefined
  await client?.$disconnect()
}
