import fs from 'node:fs'
import path from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest'
import { lacks } from '@/scripts/dev/testing/needs'
import { scratchDatabase, scratchFolder, type DatabaseKind } from '@/scripts/dev/testing/scratch-database'
import { withConnection } from '../connect'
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
