import { createHash, randomUUID } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import type pg from 'pg'
import { ParaPanelError } from '@/core/error'
import { packageRoot } from '../package-root'
import { withConnection } from './connect'

export interface AppliedMigration {
  name: string
  checksum: string
}

export interface Migration extends AppliedMigration {
  sql: string
}

export const migrationsFolder = path.join(packageRoot, 'prisma/migrations')

export function toMigration(name: string, text: string): Migration {
  // Git may have changed the line ends, which must not change the checksum.
  const sql = text.replaceAll('\r\n', '\n')
  return { name, sql, checksum: createHash('sha256').update(sql).digest('hex') }
}

/** This version's migrations, oldest first. */
export function knownMigrations(): Migration[] {
  const folders = readdirSync(migrationsFolder, { withFileTypes: true }).filter((entry) => entry.isDirectory())
  const names = folders.map(({ name }) => name).sort()
  return names.map((name) =>
    toMigration(name, readFileSync(path.join(migrationsFolder, name, 'migration.sql'), 'utf8')),
  )
}

export async function appliedMigrations(client: pg.Client): Promise<AppliedMigration[]> {
  const history = await client.query(`SELECT 1 WHERE to_regclass('_prisma_migrations') IS NOT NULL`)
  if (history.rowCount === 0) return []
  const { rows } = await client.query<AppliedMigration>(
    `SELECT migration_name AS name, checksum FROM _prisma_migrations
     WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL ORDER BY migration_name COLLATE "C"`,
  )
  return rows
}

/** What `known` adds to `applied`. Refuses data whose history this version does not have; `what` names that data. */
export function pendingMigrations(applied: AppliedMigration[], known: Migration[], what = 'The database'): Migration[] {
  for (const { name, checksum } of applied) {
    const ours = known.find((migration) => migration.name === name)
    if (ours?.checksum === checksum) continue
    const problem = ours
      ? `comes from a version of ParaPanel whose migration ${name} differs from this one's. Use that version.`
      : `comes from a newer version of ParaPanel (migration ${name}). Upgrade to open it.`
    throw new ParaPanelError('conflict', `${what} ${problem} Nothing was changed.`)
  }
  return known.filter(({ name }) => !applied.some((migration) => migration.name === name))
}

/** Until this transaction ends, no other process changes the schema. */
export async function lockSchema(client: pg.Client): Promise<void> {
  await client.query(`SELECT pg_advisory_xact_lock(hashtext('parapanel schema'))`)
}

/** Applies one migration in the caller's transaction, and records it as Prisma's own tools would. */
export async function applyMigration(client: pg.Client, { name, checksum, sql }: Migration): Promise<void> {
  await client.query(`CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
    migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`)
  await client.query(sql).catch((error: Error) => {
    throw new ParaPanelError('unavailable', `The migration ${name} failed and was undone: ${error.message}.`)
  })
  await client.query(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
     VALUES ($1, $2, $3, clock_timestamp(), 1)`,
    [randomUUID(), checksum, name],
  )
}

/** Brings a database up to date, one transaction per migration. Several servers may do so at once. */
export function migrate(url: string, known = knownMigrations()): Promise<string[]> {
  return withConnection(url, async (client) => {
    const done: string[] = []
    for (;;) {
      await client.query('BEGIN')
      await lockSchema(client)
      const [next] = pendingMigrations(await appliedMigrations(client), known)
      if (next) await applyMigration(client, next)
      await client.query('COMMIT')
      if (!next) return done
      done.push(next.name)
    }
  })
}

/** For a process that must leave migrating to the server, whose pages depend on the schema. */
export async function requireCurrentSchema(url: string): Promise<void> {
  if (pendingMigrations(await withConnection(url, appliedMigrations), knownMigrations()).length === 0) return
  throw new ParaPanelError(
    'conflict',
    'The database is not ready for this version. Run `parapanel serve` of the same version on it first.',
  )
}
