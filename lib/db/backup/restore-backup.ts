import fs from 'node:fs'
import { pipeline } from 'node:stream'
import { createGunzip } from 'node:zlib'
import pg from 'pg'
import { ParaPanelError } from '@/core/error'
import { explainSystemError } from '../../explain-system-error'
import { withConnection } from '../connect'
import {
  appliedMigrations,
  applyMigration,
  knownMigrations,
  lockSchema,
  pendingMigrations,
  type Migration,
} from '../migrate'
import { listTables, withoutForeignKeys, type Table } from './catalogue'
import { footer, FORMAT_VERSION, header, tableStart, type Header } from './format'

/** Not `readline`, which also ends a line at U+2028 and U+2029; a text may hold those. */
async function* linesOf(file: string): AsyncGenerator<string> {
  const source = fs.createReadStream(file)
  let rest = ''
  for await (const chunk of pipeline(source, createGunzip({ chunkSize: 1 << 18 }), () => {}).setEncoding('utf8')) {
    const lines = (chunk as string).split('\n')
    lines[0] = rest + lines[0]
    rest = lines.pop() ?? ''
    yield* lines
  }
}

async function readHeader(file: string, lines: AsyncGenerator<string>): Promise<Header> {
  let found: Header
  try {
    found = header.parse(JSON.parse((await lines.next()).value))
  } catch (error) {
    const unreadable = error instanceof Error && 'syscall' in error
    const problem = unreadable
      ? `cannot be read: ${explainSystemError(error)}`
      : 'is not a backup made by `parapanel backup`'
    throw new ParaPanelError('invalid', `${file} ${problem}.`)
  }
  if (found.version <= FORMAT_VERSION) return found
  throw new ParaPanelError('conflict', `${file} comes from a newer version of ParaPanel. Upgrade to open it.`)
}

/** A server that was started but never given an account leaves tables with nothing worth keeping in them. */
async function isUnused(client: pg.Client, migrations: Migration[]): Promise<boolean> {
  const checksums = (list: { checksum: string }[]) => list.map(({ checksum }) => checksum).join()
  if (checksums(await appliedMigrations(client)) !== checksums(migrations)) return false
  return (await client.query('SELECT FROM "User" UNION ALL SELECT FROM "Project" LIMIT 1')).rowCount === 0
}

/** Gives the database the tables that the backup was made from, all of them empty. */
async function prepareTables(client: pg.Client, migrations: Migration[]): Promise<void> {
  if ((await listTables(client)).length === 0) {
    for (const migration of migrations) await applyMigration(client, migration)
  } else if (!(await isUnused(client, migrations))) {
    throw new ParaPanelError(
      'conflict',
      'The database is not empty, and a restore overwrites nothing. Name a new folder with --data, or a new database in DATABASE_URL.',
    )
  }
  await client.query(`TRUNCATE ${(await listTables(client)).map(({ name }) => pg.escapeIdentifier(name))}`)
}

function insertStatement(tables: Table[], start: { table: string; columns: string[] }): string {
  const columns = tables.find(({ name }) => name === start.table)?.columns
  const values = start.columns.map((name, index) => {
    const type = columns?.find((column) => column.name === name)?.type
    if (!type) throw new Error(`it holds ${start.table}.${name}, which its migrations do not create`)
    return `(value->>${index})::${type}`
  })
  return `INSERT INTO ${pg.escapeIdentifier(start.table)} (${start.columns.map(pg.escapeIdentifier)})
    SELECT ${values} FROM jsonb_array_elements($1::jsonb)`
}

async function loadRows(client: pg.Client, lines: AsyncGenerator<string>): Promise<number> {
  const tables = await listTables(client)
  let [insert, page, size, rows] = ['', [] as string[], 0, 0]
  let end: ReturnType<typeof footer.parse> | undefined
  const flush = async () => {
    if (page.length > 0) rows += (await client.query(insert, [`[${page}]`])).rowCount ?? 0
    page = []
    size = 0
  }
  // The loop runs past the footer, because gzip's checksum comes last.
  for await (const line of lines) {
    if (line.startsWith('[')) {
      page.push(line)
      size += line.length
      if (size > 500_000) await flush()
      continue
    }
    await flush()
    const start = tableStart.safeParse(JSON.parse(line))
    if (start.success) insert = insertStatement(tables, start.data)
    else end = footer.parse(JSON.parse(line))
  }
  if (end?.rows !== rows) throw new Error('some of its rows are missing')
  for (const [name, value] of Object.entries(end.sequences)) {
    await client.query('SELECT setval($1, $2)', [pg.escapeIdentifier(name), value])
  }
  return rows
}

/** Loads a backup into an unused database and migrates it to this version, all or nothing. */
export async function restoreBackup(
  url: string,
  file: string,
  known = knownMigrations(),
): Promise<Header & { rows: number }> {
  const lines = linesOf(file)
  try {
    const found = await readHeader(file, lines)
    const later = pendingMigrations(found.migrations, known, file)
    return await withConnection(url, async (client) => {
      await client.query('BEGIN; SET LOCAL statement_timeout = 0')
      await lockSchema(client)
      await prepareTables(
        client,
        known.filter((migration) => !later.includes(migration)),
      )
      const rows = await withoutForeignKeys(client, () => loadRows(client, lines))
      for (const migration of later) await applyMigration(client, migration)
      for (const { name } of await listTables(client)) await client.query(`ANALYZE ${pg.escapeIdentifier(name)}`)
      await client.query('COMMIT')
      return { ...found, rows }
    })
  } catch (error) {
    if (error instanceof ParaPanelError) throw error
    throw new ParaPanelError('invalid', `Cannot restore ${file}: ${explainSystemError(error)}. Nothing was changed.`)
  } finally {
    await lines.return(undefined)
  }
}
