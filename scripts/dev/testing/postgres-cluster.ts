import { execFileSync, spawn, spawnSync, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { withConnection } from '@/lib/db/connect'
import { freePort, waitFor } from './server'

export interface Cluster {
  url: string
  /** Sends SIGKILL to every process of the server. */
  kill(): Promise<void>
  /** Starts the server if it is not running, and waits until it has recovered. */
  start(): Promise<void>
  /** Stops it and deletes its files. */
  remove(): Promise<void>
}

/** Debian keeps the server's programs off the PATH. */
function program(name: string): string {
  const versions = fs.existsSync('/usr/lib/postgresql') ? fs.readdirSync('/usr/lib/postgresql') : []
  const newest = versions.map((version) => `/usr/lib/postgresql/${version}/bin/${name}`).findLast(fs.existsSync)
  return newest ?? name
}

export const hasPostgresPrograms = (): boolean => spawnSync(program('initdb'), ['--version']).status === 0

/** Postgres refuses to run as root. */
function account(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {}
  const id = (flag: string) => Number(execFileSync('id', [flag, 'postgres'], { encoding: 'utf8' }))
  return { uid: id('-u'), gid: id('-g') }
}

/** A Postgres server of our own with its stock settings, which unlike TEST_DATABASE_URL syncs and may be killed. */
export async function startCluster(parent = os.tmpdir()): Promise<Cluster> {
  const folder = fs.mkdtempSync(path.join(parent, 'parapanel-postgres-'))
  const options = { ...account(), cwd: folder }
  fs.chownSync(folder, options.uid ?? -1, options.gid ?? -1)
  execFileSync(
    program('initdb'),
    ['-D', folder, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '-N'],
    options,
  )
  const port = await freePort()
  const url = `postgresql://postgres@127.0.0.1:${port}/postgres`
  let server: ChildProcess | undefined
  const running = () => (server?.exitCode === null && server.signalCode === null ? server : undefined)

  async function start(): Promise<void> {
    await waitFor('Postgres', () => {
      const args = ['-D', folder, '-h', '127.0.0.1', '-p', String(port), '-k', '']
      server = running() ?? spawn(program('postgres'), args, { ...options, stdio: 'ignore' })
      return withConnection(url, async () => true).catch(() => false)
    })
  }

  async function end(signal: NodeJS.Signals): Promise<void> {
    const ending = running()
    if (ending?.kill(signal)) await once(ending, 'exit')
  }

  await start()
  return {
    url,
    start,
    kill: () =>
      withConnection(url, async (client) => {
        const { rows } = await client.query<{ pid: number }>('SELECT pid FROM pg_stat_activity')
        const ended = end('SIGKILL')
        for (const { pid } of rows) {
          try {
            process.kill(pid, 'SIGKILL')
          } catch {
            // It has ended by itself since.
          }
        }
        await ended
      }),
    async remove() {
      await end('SIGQUIT')
      fs.rmSync(folder, { recursive: true })
    },
  }
}
