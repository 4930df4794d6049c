import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import pg from 'pg'
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest'
import { scratchDataFolder } from '@/scripts/dev/testing/scratch-database'
import { withConnection } from '../connect'
import { openBackend, type Backend } from './backend'
import { openGateway } from './gateway'
import { checkpoint, maintain, POSTPONE_CHECKPOINTS } from './maintain'

let folder: string
let backend: Backend
let gateway: Awaited<ReturnType<typeof openGateway>>
let pool: pg.Pool
const urlOf = ({ port }: typeof gateway, password = 'right') =>
  `postgresql://postgres:${password}@127.0.0.1:${port}/postgres`
const count = async (table: string) => Number((await pool.query(`SELECT count(*) FROM ${table}`)).rows[0].count)

beforeAll(async () => {
  folder = await scratchDataFolder()
  backend = await openBackend(path.join(folder, 'database'), expect.unreachable)
  gateway = await openGateway(backend, { port: 0, password: 'right' })
  pool = new pg.Pool({ connectionString: urlOf(gateway), max: 50 })
})

afterAll(async () => {
  await pool.end()
  await gateway.close()
  await backend.close()
  fs.rmSync(folder, { recursive: true })
})

describe('the gateway', () => {
  it('refuses a wrong password', async () => {
    await expect(withConnection(urlOf(gateway, 'wrong'), async () => {})).rejects.toThrow(
      'password authentication failed',
    )
  })

  it('hangs up on another protocol, and serves the next client', async () => {
    const socket = net.connect(gateway.port, '127.0.0.1').resume()
    socket.write('GET / HTTP/1.1\r\n\r\n')
    await once(socket, 'close')
    expect((await pool.query('SELECT 1 AS one')).rows).toEqual([{ one: 1 }])
  })

  it('gives each of 50 clients its own results, errors and transactions', async () => {
    await pool.query('CREATE TABLE counter AS SELECT 0 AS n')
    const work = (id: number) =>
      withConnection(urlOf(gateway), async (client) => {
        for (let round = 0; round < 5; round++) {
          await expect(client.query('SELECT $1::int', [`bad ${id}`])).rejects.toThrow(`"bad ${id}"`)
          expect((await client.query('SELECT $1::int AS id', [id])).rows).toEqual([{ id }])
          await client.query('BEGIN')
          const { rows } = await client.query('SELECT n FROM counter')
          await client.query('UPDATE counter SET n = $1', [rows[0].n + 1])
          await client.query(id % 2 ? 'COMMIT' : 'ROLLBACK')
        }
      })
    await Promise.all(Array.from({ length: 50 }, (_, id) => work(id)))
    expect((await pool.query('SELECT n FROM counter')).rows).toEqual([{ n: 125 }])
  })

  it('lets several clients prepare the same statement, even after a failed attempt', async () => {
    const double = (n: unknown) => ({ name: 'double', text: 'SELECT 2 * $1::int AS n FROM prepared', values: [n] })
    await expect(pool.query(double(1))).rejects.toThrow('does not exist')
    await pool.query('CREATE TABLE prepared AS SELECT 1')
    for (const n of [1, 2, 3]) {
      await withConnection(urlOf(gateway), async (client) => {
        await expect(client.query(double('bad'))).rejects.toThrow('"bad"')
        expect((await client.query(double(n))).rows).toEqual([{ n: 2 * n }])
      })
    }
  })

  it('carries a message of many chunks both ways', async () => {
    const text = 'Größe '.repeat(1_000_000)
    expect((await pool.query('SELECT $1::text AS text', [text])).rows[0].text === text).toBe(true)
  })

  it('rolls back the transaction of a client that leaves', async () => {
    await pool.query('CREATE TABLE abandoned (n int)')
    await withConnection(urlOf(gateway), (client) => client.query('BEGIN; INSERT INTO abandoned VALUES (1)'))
    expect(await count('abandoned')).toBe(0)
  })

  it('drops a client that falls silent in a transaction', async () => {
    await pool.query('CREATE TABLE silent (n int)')
    const impatient = await openGateway(backend, { port: 0, password: 'right', idleLimitMs: 50 })
    await withConnection(urlOf(impatient), async (client) => {
      await client.query('BEGIN; INSERT INTO silent VALUES (1)')
      expect(await count('silent')).toBe(0)
      await expect(client.query('COMMIT')).rejects.toThrow()
    })
    await impatient.close()
  })
})

describe('the backend', () => {
  it('syncs the log to disk before it confirms a commit', async () => {
    await pool.query('CREATE TABLE synced (n int)')
    const synced: number[] = []
    const spy = vi
      .spyOn(fs, 'fsyncSync')
      .mockImplementation((descriptor) => void synced.push(fs.fstatSync(descriptor).ino))
    await pool.query('INSERT INTO synced VALUES (1)').finally(() => spy.mockRestore())
    const [segment] = await backend.run('SELECT pg_walfile_name(pg_current_wal_lsn())')
    expect(synced).toContain(fs.statSync(path.join(folder, 'database/pg_wal', segment)).ino)
  })

  it('reuses the space of deleted rows, and learns the size of its tables', async () => {
    const fill = 'INSERT INTO churn SELECT generate_series(1, 5000)'
    const size = async () => (await backend.run(`SELECT pg_relation_size('churn')`))[0]
    await pool.query(`CREATE TABLE churn (n int); ${fill}`)
    const before = await size()
    await pool.query('DELETE FROM churn')
    await maintain(backend)
    await pool.query(fill)
    await maintain(backend)
    expect(await size()).toBe(before)
    expect(await backend.run(`SELECT reltuples FROM pg_class WHERE relname = 'churn'`)).toEqual(['5000'])
  })

  it('makes no checkpoint while its files are being copied', async () => {
    const last = () => backend.run('SELECT checkpoint_lsn FROM pg_control_checkpoint()')
    const first = await last()
    await checkpoint(backend)
    const second = await last()
    expect(second).not.toEqual(first)
    await pool.query(POSTPONE_CHECKPOINTS)
    await checkpoint(backend)
    expect(await last()).toEqual(second)
  })

  it('refuses the files of another Postgres version', async () => {
    const other = path.join(folder, 'other')
    fs.mkdirSync(other)
    fs.writeFileSync(path.join(other, 'PG_VERSION'), '99\n')
    await expect(openBackend(other, expect.unreachable)).rejects.toThrow('holds files of Postgres 99')
  })
})
