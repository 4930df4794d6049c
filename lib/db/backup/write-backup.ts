import fs from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { createGzip } from 'node:zlib'
import pg from 'pg'
import { ParaPanelError } from '@/core/error'
import { explainSystemError } from '../../explain-system-error'
import { withConnection } from '../connect'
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

/** Writes the database, as it was at one moment, to a new file. The file gets its name only once it is complete. */
export async function writeBackup(url: string, file: string, secret?: string): Promise<{ rows: number }> {
  if (fs.existsSync(file)) throw new ParaPanelError('conflict', `${file} exists already. Choose another name.`)
  const draft = `${file}.${process.pid}.partial`
  const total = { rows: 0 }
  try {
    await withConnection(url, (client) =>
      // The fastest level, because an embedded database serves nobody else meanwhile.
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
