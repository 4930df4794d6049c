import { spawnSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { lacks, skipFor } from '@/scripts/dev/testing/needs'
import { hasPgBouncer, startPgBouncer } from '@/scripts/dev/testing/pgbouncer'
import { scratchDatabase, scratchFolder } from '@/scripts/dev/testing/scratch-database'
import { restoreBackup } from '../db/backup/restore-backup'
import { writeBackup } from '../db/backup/write-backup'
import { db, disconnect } from '../db/client'
import { Pool, withConnection } from '../db/connect'
import { knownMigrations, migrate } from '../db/migrate'
import { texts, worker } from './testing/batches'

const skip =
  (await lacks('postgres')) ||
  ((!hasPgBouncer || spawnSync('psql', ['--version']).status !== 0) && skipFor('pgbouncer, psql and openssl'))

const sql = async (url: string, text: string) => (await withConnection(url, (client) => client.query(text))).rows

async function emptyDatabase(): Promise<string> {
  const { url, drop } = await scratchDatabase('postgres')
  onTestFinished(drop)
  return url
}

/** A database in a zone far from UTC, as a role that may create tables in `public`, and no schemas. */
async function rentedDatabase(): Promise<string> {
  const role = `parapanel_test_${randomBytes(8).toString('hex')}`
  onTestFinished(async () => void (await sql(process.env.TEST_DATABASE_URL!, `DROP ROLE IF EXISTS ${role}`)))
  const url = await emptyDatabase()
  await sql(
    url,
    `CREATE ROLE ${role} LOGIN PASSWORD '${role}'; ALTER ROLE ${role} SET timezone = 'Asia/Tokyo';
     GRANT ALL ON SCHEMA public TO ${role}`,
  )
  return Object.assign(new URL(url), { username: role, password: role }).href
}

describe.skipIf(skip)('managed Postgres', () => {
  it.each(['session', 'transaction'])(
    'works behind PgBouncer in %s mode, with no right to create schemas',
    async (mode) => {
      const few = mode === 'transaction' ? ['default_pool_size = 3', 'server_round_robin = 1'] : []
      const { url } = await startPgBouncer(await rentedDatabase(), `pool_mode = ${mode}`, ...few)
      expect((await Promise.all([migrate(url), migrate(url)])).flat()).toHaveLength(knownMigrations().length)
      vi.stubEnv('DATABASE_URL', url)
      onTestFinished(() => disconnect().then(() => void vi.unstubAllEnvs()))

      // Often enough to be named on a direct connection, and from more clients than PgBouncer has connections.
      const zones = await Promise.all(
        Array.from({ length: 200 }, () => db().$queryRaw<unknown[]>`SELECT current_setting('timezone') AS zone`),
      )
      expect(zones.flat()).toEqual(Array(200).fill({ zone: 'UTC' }))

      const { generate, ended, pairs } = await texts(70)
      await Promise.all([worker(), worker()])
      expect([(await ended((await generate()).id)).status, (await pairs()).length]).toEqual(['done', 70])

      // The queue's tables now stand beside ours, and a backup must not hold them.
      const [folder, copy] = [scratchFolder(), await emptyDatabase()]
      onTestFinished(() => fs.rmSync(folder, { recursive: true }))
      await writeBackup(url, path.join(folder, 'backup.gz'))
      await restoreBackup(copy, path.join(folder, 'backup.gz'))
      expect(await sql(copy, 'SELECT count(*)::int FROM "Output"')).toEqual([{ count: 70 }])
    },
  )

  it('names statements on a direct connection, and behind a pooler only if the address says so', async () => {
    const direct = await emptyDatabase()
    const { url } = await startPgBouncer(direct)
    const keeps = async (address: string) => {
      const pool = new Pool(address, {})
      await pool.query('SELECT').finally(() => pool.end())
      return pool.keepsStatements
    }
    expect(await Promise.all([direct, url, `${url}?pgbouncer=false`].map(keeps))).toEqual([true, false, true])
  })

  it.each(['disable', 'require'])(
    'connects when psql does, to a server whose own sslmode is %s',
    async (serverMode) => {
      const behind = await emptyDatabase()
      const { url, certificate } = await startPgBouncer(behind, `client_tls_sslmode = ${serverMode}`)
      const { certificate: foreign } = await startPgBouncer(behind)
      const queries = [
        '',
        ...['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full', 'typo'].map(
          (mode) => `sslmode=${mode}`,
        ),
        ...['require', 'verify-ca', 'verify-full'].flatMap((mode) =>
          [certificate, foreign].map((root) => `sslmode=${mode}&sslrootcert=${root}`),
        ),
      ]
      const connects = (query: string) => sql(`${url}?${query}`, 'SELECT').then(Boolean, () => false)
      const ours = await Promise.all(queries.map(connects))
      const psqls = queries.filter((query) => spawnSync('psql', ['-Xwc', 'SELECT', `${url}?${query}`]).status === 0)
      expect(psqls).toContain('sslmode=prefer')
      expect(queries.filter((_, at) => ours[at])).toEqual(psqls)
    },
  )
})
