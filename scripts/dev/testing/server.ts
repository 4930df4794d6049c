import { spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { packageRoot } from '@/lib/package-root'
import { listen } from '../../serve/listen'
import type { Role } from '../../serve/supervise'
import { scratchDatabase, scratchDataFolder, scratchFolder, type DatabaseKind } from './scratch-database'

export interface ServerOptions {
  database: DatabaseKind
  env?: Record<string, string>
  /** More flags for `parapanel serve`. */
  args?: string[]
  /** A data folder of the caller's, which is kept. */
  dataFolder?: string
  /** The program and first arguments that stand for `parapanel`. */
  command?: string[]
}

export interface TestServer {
  url: string
  /** Empty if an account exists already. */
  setupLink: string
  dataFolder: string
  /** The embedded database has a new address after each `resume`. */
  readonly databaseUrl: string
  readonly secret: string
  /** All that it has printed and logged. */
  output(): string
  /** The process that has a role at the moment. */
  pid(role: Role | 'supervisor'): number
  /** Stops the server as Ctrl-C would, keeps its data, and gives its exit status. */
  pause(): Promise<number | null>
  /** Starts it again, on the same port. */
  resume(): Promise<void>
  /** Stops it and deletes its data. */
  stop(): Promise<void>
}

export const bin = path.join(packageRoot, 'scripts/bin.js')

export async function freePort(): Promise<number> {
  const probe = await listen(net.createServer(), '127.0.0.1', 0)
  const { port } = probe.address() as net.AddressInfo
  await once(probe.close(), 'close')
  return port
}

/** Polls until `check` gives something, and fails after two minutes. */
export async function waitFor<T>(what: string, check: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + 120_000; Date.now() < deadline; await setTimeout(50)) {
    const result = await check()
    if (result) return result
  }
  throw new Error(`Waited in vain for ${what}`)
}

/** Runs the built product as a user would, on a free port of this machine and with a database of its own. */
export async function startServer(options: ServerOptions): Promise<TestServer> {
  const { database, args = [], command = [process.execPath, bin] } = options
  const postgres = database === 'postgres' && !options.env?.DATABASE_URL ? await scratchDatabase('postgres') : undefined
  const dataFolder = options.dataFolder ?? (database === 'postgres' ? scratchFolder() : await scratchDataFolder())
  const port = options.env?.PORT ?? String(await freePort())
  const env = {
    DATABASE_URL: postgres?.url ?? '',
    PUBLIC_URL: '',
    NEXTAUTH_SECRET: '',
    LOG_LEVEL: 'debug',
    ...options.env,
  }
  const read = (name: string) => fs.readFileSync(path.join(dataFolder, name), 'utf8')
  let child: ChildProcess
  let output = ''
  const hasEnded = () => child.exitCode !== null || child.signalCode !== null

  async function resume(): Promise<void> {
    const before = output.length
    child = spawn(command[0], [...command.slice(1), 'serve', '--port', port, '--data', dataFolder, ...args], {
      cwd: dataFolder,
      env: { ...process.env, ...env },
    })
    for (const stream of [child.stdout, child.stderr])
      stream?.setEncoding('utf8').on('data', (text) => (output += text))
    await waitFor('the server to start', () => hasEnded() || output.includes('Ctrl-C', before))
    if (hasEnded()) throw new Error(`The server did not start:\n${output.slice(before)}`)
  }

  async function pause(): Promise<number | null> {
    if (!hasEnded() && child.kill('SIGINT')) await once(child, 'exit')
    return child.exitCode
  }

  async function stop(): Promise<void> {
    await pause()
    await postgres?.drop()
    if (!options.dataFolder) fs.rmSync(dataFolder, { recursive: true })
  }

  function pid(role: Role | 'supervisor'): number {
    const started = [...output.matchAll(new RegExp(`"process":"${role}","processId":(\\d+)`, 'g'))].at(-1)?.[1]
    const id = role === 'supervisor' ? child.pid : Number(started)
    if (!id) throw new Error(`No ${role} process has started`)
    return id
  }

  await resume().catch(async (error: unknown) => {
    await stop()
    throw error
  })
  return {
    url: `http://127.0.0.1:${port}`,
    setupLink: /works once:\s+(\S+)/.exec(output)?.[1] ?? '',
    dataFolder,
    get databaseUrl() {
      return env.DATABASE_URL || read('database-url')
    },
    get secret() {
      return env.NEXTAUTH_SECRET || read('secret')
    },
    output: () => output,
    pid,
    pause,
    resume,
    stop,
  }
}

export const isHealthy = (url: string): Promise<boolean> =>
  fetch(`${url}/api/health`).then(
    ({ ok }) => ok,
    () => false,
  )
