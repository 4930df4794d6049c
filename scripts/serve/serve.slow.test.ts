import fs from 'node:fs'
import path from 'node:path'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { withConnection } from '@/lib/db/connect'
import { callJson } from '../dev/testing/call-json'
import { runCommand } from '../dev/testing/run-command'
import { scratchFolder } from '../dev/testing/scratch-database'
import { freePort, isHealthy, startServer, waitFor, type TestServer } from '../dev/testing/server'

const roles = ['database', 'web', 'worker'] as const
const folder = scratchFolder()
let server: TestServer

const sql = (text: string) => withConnection(server.databaseUrl, (client) => client.query(text))

function isAlive(pid: number): boolean {
  try {
    // A container's first process may never collect an orphan, which then lingers as a zombie.
    const stat = `/proc/${pid}/stat`
    return process.kill(pid, 0) && !(fs.existsSync(stat) && /\) Z /.test(fs.readFileSync(stat, 'utf8')))
  } catch {
    return false
  }
}

async function expectOneLine(args: string[], env: Record<string, string>, line: RegExp) {
  const { status, stdout, stderr } = await runCommand(args, env)
  expect({ status, stdout, lines: stderr.trim().split('\n') }).toEqual({
    status: 2,
    stdout: '',
    lines: [expect.stringMatching(line)],
  })
}

beforeAll(async () => {
  server = await startServer({ database: 'embedded' })
})

afterAll(async () => {
  await server?.stop()
  fs.rmSync(folder, { recursive: true })
})

describe('a first start', () => {
  it('is healthy, and prints a link for the owner', async () => {
    expect(await isHealthy(server.url)).toBe(true)
    expect(server.setupLink.startsWith(`${server.url}/`)).toBe(true)
    expect((await fetch(server.setupLink)).status).toBe(200)
  })

  it.skipIf(process.platform === 'win32')('keeps its data from other users', () => {
    for (const name of ['database', 'database-url', 'secret']) {
      expect(fs.statSync(path.join(server.dataFolder, name)).mode & 0o077, name).toBe(0)
    }
  })

  it('lets a page run only the scripts that carry its own nonce', async () => {
    const [first, second] = await Promise.all([fetch(server.setupLink), fetch(server.setupLink)])
    const nonce = ({ headers }: Response) =>
      /script-src 'nonce-(.+?)' 'strict-dynamic';/.exec(headers.get('content-security-policy') ?? '')?.[1]
    expect(nonce(first)).not.toBe(nonce(second))
    const scripts = (await first.text()).match(/<script[^>]*>/g) ?? []
    expect(scripts.length).toBeGreaterThan(0)
    for (const script of scripts) expect(script).toContain(`nonce="${nonce(first)}"`)
  })

  it.each(['/sign-in', '/rate/some-token', '/no/such/page', '/api/v1/projects'])(
    'guards %s with headers',
    async (page) => {
      const { headers } = await fetch(server.url + page)
      expect(headers.get('referrer-policy')).toBe('no-referrer')
      expect(headers.get('content-security-policy')).toContain('default-src')
    },
  )
})

describe('a start that cannot succeed says why in one line', () => {
  const serve = async (data = folder) => ['serve', '--port', String(await freePort()), '--data', data]

  it('for a port in use', () =>
    expectOneLine(['serve', '--port', new URL(server.url).port, '--data', folder], {}, /Port \d+ is in use/))

  it('for a locked data folder', async () =>
    expectOneLine(await serve(server.dataFolder), {}, /in use by another ParaPanel/))

  it('for a data folder in node_modules', async () =>
    expectOneLine(await serve(path.join(folder, 'node_modules/data')), {}, /npm deletes/))

  it('for a wrong setting', async () =>
    expectOneLine(await serve(), { PUBLIC_URL: 'panel.example.org' }, /PUBLIC_URL must be an address/))

  it('for an unreachable database', async () => {
    const DATABASE_URL = `postgresql://user:hunter2@127.0.0.1:${await freePort()}/panel`
    const line = /^parapanel: Cannot reach the database at 127.0.0.1:\d+\/panel: nothing is listening there.$/
    await expectOneLine(await serve(), { DATABASE_URL }, line)
    await expectOneLine(['worker'], { DATABASE_URL }, line)
  })
})

describe('a running server', () => {
  it.each(roles)('starts its %s process again when that is killed', async (role) => {
    const killed = server.pid(role)
    process.kill(killed, 'SIGKILL')
    await waitFor('a new process', () => server.pid(role) !== killed)
    expect(await waitFor('health', () => isHealthy(server.url))).toBe(true)
  })

  it('is backed up, and restored with its secret', async () => {
    await sql(`INSERT INTO "User" (id, email, name) VALUES ('1', 'ada@example.org', 'Ada')`)
    const [file, data] = [path.join(folder, 'backup.gz'), path.join(folder, 'restored')]
    expect(await runCommand(['backup', file, '--data', server.dataFolder])).toMatchObject({ status: 0, stderr: '' })
    await expectOneLine(['restore', file, '--data', server.dataFolder], {}, /in use/)
    expect(await runCommand(['restore', file, '--data', data])).toMatchObject({ status: 0, stderr: '' })
    const restored = await startServer({ database: 'embedded', dataFolder: data, args: ['--no-worker'] })
    await restored.stop()
    expect([restored.setupLink, restored.secret]).toEqual(['', server.secret])
  })

  it('gives whoever has its data folder a link to set a new password', async () => {
    const { status, stdout } = await runCommand(['reset-password', 'Ada@example.org', '--data', server.dataFolder])
    expect([status, new URL(stdout).origin]).toEqual([0, server.url])
    await callJson(
      `${server.url}/api/v1/account`,
      {},
      { token: path.basename(stdout.trim()), password: 'a new password' },
    )
    expect((await sql('SELECT FROM "User" WHERE "passwordHash" IS NOT NULL')).rowCount).toBe(1)
    await expectOneLine(['reset-password', 'eve@example.org', '--data', server.dataFolder], {}, /No account has/)
  })

  it('logs JSON without secrets', () => {
    const announcement = /\nParaPanel is running[^]*?Ctrl-C stops it.\n/
    const log = server.output().replace(announcement, '')
    for (const line of log.trim().split('\n')) expect(JSON.parse(line)).toHaveProperty('level')
    for (const secret of [server.secret, new URL(server.databaseUrl).password, path.basename(server.setupLink)]) {
      expect(log).not.toContain(secret)
    }
  })

  it('leaves no process and no lock behind when its supervisor is killed', async () => {
    const children = roles.map(server.pid)
    process.kill(server.pid('supervisor'), 'SIGKILL')
    await waitFor('the children to end', () => !children.some(isAlive))
    await server.resume()
    expect((await sql('SELECT name FROM "User"')).rows).toEqual([{ name: 'Ada' }])
  })

  it('stops everything at Ctrl-C, which reaches every process at once', async () => {
    const children = roles.map(server.pid)
    const logged = server.output().length
    for (const pid of children) process.kill(pid, 'SIGINT')
    expect(await server.pause()).toBe(0)
    expect(children.filter(isAlive)).toEqual([])
    expect(server.output().slice(logged)).toBe('')
  })
})
