import fs from 'node:fs'
import path from 'node:path'
import { pipeline } from 'node:stream/promises'
import { createGzip } from 'node:zlib'
import pg from 'pg'
import { ParaPanelError } from '@/core/error'
import { explainSystemError } from '../../explain-system-error'
import { log } from '../../log'
import { hasEnded, removeAbandonedScratchFiles, withScratchFile } from '../../scratch-file'
import { withConnection } from '../connect'
import { runningEmbeddedUrl } from '../embedded/open-embedded'
import { openSnapshot } from '../embedded/snapshot'
import { appliedMigrations } from '../migrate'
import { listTables, readSequences, type Table } from './catalogue'
import { FORMAT_VERSION, type Header } from './format'

const line = (value: object) => `${JSON.stringify(value)}\n`

async function* pagesOf(client: pg.Client, { name, columns }: Table): AsyncGenerator<string[]> {
  const values = columns.map((column) => `${pg.escapeIdentifier(column.name)}::text`)
  await client.query(`DECLARE backup NO SCROLL CURSOR FOR
    SELECT array_to_json(ARRAY[${values}])::text AS line FROM ${pg.escapeIdentifier(name)}`)
  for (let size = 50; ;) {
    const { rows } = await client.query<{ line: string }>(`FETCH ${size} FROM backup`)
    if (rows.length === 0) break
    yield rows.map((row) => row.line)
    // A row may be one rating or a whole article, so the next page is sized from this one.
    const longest = Math.max(...rows.map((row) => row.line.length))
    size = Math.min(2000, Math.ceil(4_000_000 / longest))
  }
  await client.query('CLOSE backup')
}

async function* dump(client: pg.Client, secret: string | undefined, total: { rows: number }): AsyncGenerator<string> {
  await client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
    SET LOCAL datestyle = 'ISO'; SET LOCAL extra_float_digits = 3; SET LOCAL statement_timeout = 0`)
  const migrations = await appliedMigrations(client)
  if (migrations.length === 0) throw new ParaPanelError('not-found', 'The database holds no ParaPanel data to back up.')
  const createdAt = new Date().toISOString()
  yield line({ format: 'parapanel-backup', version: FORMAT_VERSION, createdAt, migrations, secret } satisfies Header)
  for (const table of await listTables(client)) {
    yield line({ table: table.name, columns: table.columns.map(({ name }) => name) })
    for await (const page of pagesOf(client, table)) {
      total.rows += page.length
      yield `${page.join('\n')}\n`
    }
  }
  const sequences = await readSequences(client)
  await client.query('COMMIT')
  yield line({ rows: total.rows, sequences })
}

/** A server that is running. Its database may be embedded in the data folder, or elsewhere. */
interface Server {
  databaseUrl: string
  dataFolder: string
}

/** A dump is one transaction, and an embedded database would serve nobody else meanwhile. So it reads a copy of that. */
async function withSource(source: string | Server, work: (client: pg.Client) => Promise<void>): Promise<void> {
  if (typeof source === 'string') return withConnection(source, work)
  const { databaseUrl, dataFolder } = source
  if ((await runningEmbeddedUrl(dataFolder)) !== databaseUrl) return withConnection(databaseUrl, work)
  await removeAbandonedScratchFiles()
  const copied = await withScratchFile(async (copy) => {
    const snapshot = await openSnapshot(databaseUrl, dataFolder, copy).catch((error: unknown) => {
      const reason = explainSystemError(error)
      log.warn({ reason }, 'Cannot copy the database to the temporary folder, so raters wait while it is backed up')
    })
    if (snapshot) await withConnection(snapshot.url, work).finally(snapshot.close)
    return Boolean(snapshot)
  })
  if (!copied) await withConnection(databaseUrl, work)
}

/** Removes what backups that were killed have left in a folder. */
async function removeAbandonedDrafts(folder: string): Promise<void> {
  for (const name of await fs.promises.readdir(folder)) {
    const pid = /\.parapanel-(\d+)\.partial$/.exec(name)?.[1]
    if (pid && hasEnded(Number(pid))) await fs.promises.rm(path.join(folder, name), { force: true })
  }
}

/**
 * Writes the database, as it was at one moment, to a new file. The file gets its name only once it is complete.
 * `source` is the database's address, or the server that uses it, whose raters then need not wait.
 */
export async function writeBackup(source: string | Server, file: string, secret?: string): Promise<{ rows: number }> {
  if (fs.existsSync(file)) throw new ParaPanelError('conflict', `${file} exists already. Choose another name.`)
  const draft = `${file}.parapanel-${process.pid}.partial`
  const total = { rows: 0 }
  try {
    // A folder may take new files without letting this user list or remove old ones.
    await removeAbandonedDrafts(path.dirname(file)).catch(() => {})
    await withSource(source, (client) =>
      // The fastest level, because the server may need the processor.
      pipeline(
        dump(client, secret, total),
        createGzip({ level: 1 }),
        fs.createWriteStream(draft, { mode: 0o600, flush: true }),
      ),
    )
    fs.renameSync(draft, file)
    return total
  } catch (error) {
    await fs.promises.rm(draft).catch(() => {})
    if (error instanceof ParaPanelError) throw error
    throw new ParaPanelError('unavailable', `Cannot write the backup ${file}: ${explainSystemError(error)}.`)
  }
}
