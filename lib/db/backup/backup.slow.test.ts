import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest'
import { lacks } from '@/scripts/dev/testing/needs'
import {
  scratchDatabase,
  scratchDataFolder,
  scratchFolder,
  type DatabaseKind,
} from '@/scripts/dev/testing/scratch-database'
import { log } from '../../log'
import { withConnection } from '../connect'
import { openEmbedded } from '../embedded/open-embedded'
import { migrate, toMigration } from '../migrate'
import { listTables } from './catalogue'
import { restoreBackup } from './restore-backup'
import { writeBackup } from './write-backup'

const schema = toMigration(
  '1_schema',
  `CREATE TYPE "Mood" AS ENUM ('calm', 'odd');
   CREATE TABLE "User" (id serial PRIMARY KEY, "favouriteId" int);
   CREATE TABLE "Project" (id serial PRIMARY KEY, "userId" int REFERENCES "User", body text, big bigint,
     score float8, counts float8[], mood "Mood", design jsonb, bytes bytea, "at" timestamp(3));
   ALTER TABLE "User" ADD FOREIGN KEY ("favouriteId") REFERENCES "Project"`,
)
const awkwardRows = String.raw`
  INSERT INTO "User" DEFAULT VALUES;
  INSERT INTO "Project" VALUES
    (DEFAULT, 1, E'"Größe"\n\r\t\\ \u2028 原文 😀 [1]', 9007199254740993, 0.1::float8 + 0.2, '{NaN,1e-300,NULL}', 'odd', 'null', '\x00ff', '2027-03-28 02:30:00.123'),
    (DEFAULT, 1, '', NULL, '-Infinity', '{}', NULL, NULL, '', NULL);
  INSERT INTO "Project" (body) SELECT repeat('é', n) FROM generate_series(1, 1500) n;
  UPDATE "User" SET "favouriteId" = 1`

const folder = scratchFolder()
const file = path.join(folder, 'backup.gz')
const sql = async (url: string, text: string) => (await withConnection(url, (client) => client.query(text))).rows
const contents = (url: string) =>
  sql(url, 'SELECT p::text AS row FROM "Project" p UNION ALL SELECT u::text FROM "User" u')
const sorted = async (url: string) => (await contents(url)).map(({ row }) => row).sort()
const noPostgres = await lacks('postgres')
let original: string[]

async function newDatabase(kind?: DatabaseKind): Promise<string> {
  const { url, drop } = await scratchDatabase(kind)
  onTestFinished(drop)
  return url
}

beforeAll(async () => {
  const { url, drop } = await scratchDatabase('embedded')
  await migrate(url, [schema])
  await sql(url, awkwardRows)
  original = await sorted(url)
  await writeBackup(url, file, 'the secret')
  await drop()
})

afterAll(() => fs.rmSync(folder, { recursive: true }))

describe('a backup', () => {
  it.skipIf(noPostgres)('carries every value from the embedded database to Postgres and back', async () => {
    const [postgres, embedded] = [await newDatabase('postgres'), await newDatabase('embedded')]
    expect(await restoreBackup(postgres, file, [schema])).toMatchObject({ rows: 1503, secret: 'the secret' })
    await writeBackup(postgres, path.join(folder, 'back.gz'))
    await restoreBackup(embedded, path.join(folder, 'back.gz'), [schema])
    expect(await sorted(embedded)).toEqual(original)
  })

  it('is migrated as it is restored, and keeps its keys and counters', async () => {
    const url = await newDatabase()
    await restoreBackup(url, file, [schema, toMigration('2_rename', 'ALTER TABLE "Project" RENAME body TO text')])
    expect(await sorted(url)).toEqual(original)
    expect(await sql(url, `INSERT INTO "Project" (text) VALUES ('new') RETURNING id`)).toEqual([{ id: 1503 }])
    await expect(sql(url, 'DELETE FROM "User"')).rejects.toThrow('foreign key')
  })

  it('is restored into unused tables, but never over data', async () => {
    const url = await newDatabase()
    await migrate(url, [schema])
    await restoreBackup(url, file, [schema])
    await expect(restoreBackup(url, file, [schema])).rejects.toThrow('not empty')
    await expect(writeBackup(url, file)).rejects.toThrow('exists already')
  })

  it.skipIf(noPostgres)('shows one moment while others write', async () => {
    const [url, copy] = [await newDatabase('postgres'), await newDatabase('postgres')]
    await restoreBackup(url, file, [schema])
    let done = false
    const writing = withConnection(url, async (client) => {
      while (!done) await client.query('INSERT INTO "Project" DEFAULT VALUES; INSERT INTO "User" DEFAULT VALUES')
    })
    await writeBackup(url, path.join(folder, 'busy.gz')).finally(() => (done = true))
    await writing
    await restoreBackup(copy, path.join(folder, 'busy.gz'), [schema])
    const surplus = 'SELECT (SELECT count(*) FROM "Project") - (SELECT count(*) FROM "User") AS n'
    expect(await sql(copy, surplus)).toEqual([{ n: '1501' }])
  })

  it('removes the unfinished file of a backup that was killed', async () => {
    const url = await newDatabase()
    await migrate(url, [schema])
    const [dead, living] = [spawnSync(process.execPath, ['-v']).pid, process.ppid].map((pid) =>
      path.join(folder, `old.gz.parapanel-${pid}.partial`),
    )
    for (const draft of [dead, living]) fs.writeFileSync(draft, '')
    await writeBackup(url, path.join(folder, 'next.gz'))
    expect([dead, living].map((draft) => fs.existsSync(draft))).toEqual([false, true])
  })

  it('is refused whole when it is damaged, foreign or newer', async () => {
    const url = await newDatabase()
    const bytes = fs.readFileSync(file)
    const edited = (from: RegExp, to: string) => gzipSync(gunzipSync(bytes).toString().replace(from, to))
    const cases: [Buffer, string][] = [
      [bytes.subarray(0, -200), 'Nothing was changed'],
      [bytes.subarray(0, -4), 'Nothing was changed'],
      [edited(/\n\["7",.*/, ''), 'rows are missing'],
      [edited(/\{"rows".*\n/, ''), 'rows are missing'],
      [edited(/"version":1/, '"version":2'), 'newer version'],
      [edited(/1_schema/, '9_future'), 'newer version'],
      [Buffer.from('item,rater,score\n'), 'is not a backup'],
      [Buffer.alloc(0), 'is not a backup'],
    ]
    for (const [content, message] of cases) {
      fs.writeFileSync(path.join(folder, 'bad.gz'), content)
      await expect(restoreBackup(url, path.join(folder, 'bad.gz'), [schema])).rejects.toThrow(message)
    }
    await expect(restoreBackup(url, path.join(folder, 'absent.gz'))).rejects.toThrow('no such file')
    expect(await withConnection(url, listTables)).toEqual([])
  })
})

describe('a backup of a running embedded database', () => {
  let server: { databaseUrl: string; dataFolder: string }
  let rounds = 0
  const write = () =>
    sql(
      server.databaseUrl,
      `INSERT INTO "Project" (big) VALUES (${++rounds}); INSERT INTO "User" DEFAULT VALUES;
       UPDATE "Project" SET score = ${rounds}`,
    )

  beforeAll(async () => {
    const dataFolder = await scratchDataFolder()
    const { url, close } = await openEmbedded(dataFolder)
    server = { databaseUrl: url, dataFolder }
    await migrate(url, [schema])
    await write()
    return () => close().then(() => fs.rmSync(dataFolder, { recursive: true }))
  })

  /** Restores a backup, checks that it holds whole rounds of writing, and gives their number. */
  async function roundsIn(name: string): Promise<number> {
    const copy = await newDatabase()
    await restoreBackup(copy, path.join(folder, name), [schema])
    const [{ n, ...others }] = await sql(
      copy,
      `SELECT count(*)::int AS n, max(big)::int AS last, min(score) AS least, max(score) AS most,
         (SELECT count(*)::int FROM "User") AS users FROM "Project"`,
    )
    expect(others).toEqual({ last: n, least: n, most: n, users: n })
    return n
  }

  it('shows one moment, though a checkpoint comes between two files, and lets others write throughout', async () => {
    const warn = vi.spyOn(log, 'warn')
    const readdir = fs.promises.readdir
    let copiesOfLog = 0
    const spy = vi.spyOn(fs.promises, 'readdir').mockImplementation(async (name, options) => {
      if (String(name).endsWith('pg_wal') && ++copiesOfLog === 1)
        for (let turn = 0; turn < 2; turn++) {
          await write()
          await sql(server.databaseUrl, 'SELECT pg_switch_wal()')
          await sql(server.databaseUrl, 'CHECKPOINT')
        }
      else if (String(name).startsWith(server.dataFolder)) await write()
      return readdir(name, options)
    })
    onTestFinished(() => void vi.restoreAllMocks())
    // This write begins with the dump, which must know nothing of it.
    const createWriteStream = fs.createWriteStream
    let copied = 0
    let late: Promise<unknown> | undefined
    vi.spyOn(fs, 'createWriteStream').mockImplementation((name, options) => {
      if (String(name).endsWith('.partial')) [copied, late] = [rounds, write()]
      return createWriteStream(name, options)
    })
    await writeBackup(server, path.join(folder, 'running.gz'))
    await late
    spy.mockRestore()

    expect(warn).not.toHaveBeenCalled()
    expect(copiesOfLog).toBe(2)
    const restored = await roundsIn('running.gz')
    expect(restored).toBeGreaterThan(copied / 2)
    expect(restored).toBeLessThan(rounds)
    expect(fs.readdirSync(os.tmpdir()).filter((name) => name.includes(`scratch-${process.pid}-`))).toEqual([])
  })

  it('is read from the running one if there is no room for a copy', async () => {
    const warn = vi.spyOn(log, 'warn').mockImplementation(() => {})
    vi.spyOn(fs.promises, 'mkdir').mockRejectedValueOnce(Object.assign(new Error('ENOSPC'), { code: 'ENOSPC' }))
    onTestFinished(() => void vi.restoreAllMocks())
    await writeBackup(server, path.join(folder, 'direct.gz'))
    expect(warn).toHaveBeenCalledOnce()
    expect(await roundsIn('direct.gz')).toBe(rounds)
  })
})
