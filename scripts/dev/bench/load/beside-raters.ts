import { execFile } from 'node:child_process'
import { setTimeout } from 'node:timers/promises'
import { promisify } from 'node:util'
import type { DatabaseKind } from '../../testing/scratch-database'
import { bin, type TestServer } from '../../testing/server'
import type { SimulatedRater } from '../../testing/simulated-rater'

export async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now()
  await work()
  return performance.now() - began
}

/** The resident memory of a process and its children. */
async function megabytes(pid: number): Promise<number> {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,rss='])
  const rows = stdout.trim().split('\n')
  const family = rows
    .map((row) => row.trim().split(/\s+/).map(Number))
    .filter(([id, parent]) => id === pid || parent === pid)
  return family.reduce((sum, [, , kilobytes]) => sum + kilobytes / 1024, 0)
}

/** As a user does it, in a process of its own, which leaves the simulated raters in this one free to rate. */
export async function backUp({ dataFolder, databaseUrl }: TestServer, database: DatabaseKind): Promise<void> {
  const env = { ...process.env, DATABASE_URL: database === 'postgres' ? databaseUrl : '' }
  await promisify(execFile)(process.execPath, [bin, 'backup', dataFolder, '--data', dataFolder], { env })
}

export interface Beside {
  ms: number
  peakMegabytes: number
  slowestSubmitMs: number
}

/** Times a long request, while one rater goes on rating and the web server's memory is watched. */
export async function beside(
  { server, raters }: { server: TestServer; raters: SimulatedRater[] },
  work: () => Promise<unknown>,
): Promise<Beside> {
  let done = false
  const working = milliseconds(work).finally(() => (done = true))
  const submits: number[] = []
  let peakMegabytes = 0
  const watching = (async () => {
    do {
      submits.push(await milliseconds(() => raters[submits.length % raters.length].rate()))
      peakMegabytes = Math.max(peakMegabytes, await megabytes(server.pid('web')))
      await setTimeout(200)
    } while (!done)
  })()
  const [ms] = await Promise.all([working, watching])
  return { ms, peakMegabytes, slowestSubmitMs: Math.max(...submits) }
}
