import { fork, type ChildProcess } from 'node:child_process'
import path from 'node:path'
import { ParaPanelError } from '@/core/error'
import { log } from '@/lib/log'
import { STOP_LIMIT_MS, type Report } from './service'

export type Role = 'database' | 'web' | 'worker'

export interface Supervised {
  /** Settles once the first process is ready or has failed. */
  ready: Promise<{ url?: string }>
  stop(): Promise<void>
}

/** Runs one role in a process of its own, and starts it again whenever it ends. */
export function supervise(role: Role, args: string[]): Supervised {
  const entry = path.join(import.meta.dirname, `${role}-process${path.extname(import.meta.url)}`)
  let child: ChildProcess
  let exited: Promise<unknown>
  let restart: NodeJS.Timeout | undefined
  let stopping = false
  let quickDeaths = 0

  function start(onReport: (report: Report) => void): void {
    let readyAt = Infinity
    child = fork(entry, args, { env: { ...process.env, PARAPANEL_ROLE: role }, stdio: ['ignore', 2, 2, 'ipc'] })
    child.on('error', (error) => log.error({ err: error, process: role }, 'Cannot control a process'))
    child.on('message', (report: Report) => {
      if (report.ready) readyAt = Date.now()
      onReport(report)
    })
    exited = new Promise((resolve) => child.on('exit', resolve))
    child.on('exit', (code, signal) => {
      if (stopping) return
      quickDeaths = Date.now() - readyAt > 1000 ? 0 : quickDeaths + 1
      // Waiting first also lets the Ctrl-C that ended the child arrive here.
      restart = setTimeout(() => again(signal ?? code), Math.min(100 * 2 ** quickDeaths, 10_000))
    })
  }

  function again(ending: string | number | null): void {
    log.warn({ process: role, ending }, 'A process ended, and is being started again')
    start((report) => {
      if (report.ready) log.info({ process: role, processId: child.pid }, 'Running again')
      else log.error({ process: role, problem: report.problem }, 'Cannot start')
    })
  }

  const ready = new Promise<{ url?: string }>((resolve, reject) => {
    const fail = (problem: string) => reject(new ParaPanelError('unavailable', problem))
    start((report) => {
      if (!report.ready) return fail(report.problem)
      log.debug({ process: role, processId: child.pid }, 'Running')
      resolve(report)
    })
    child.on('close', (code, signal) =>
      fail(`The ${role} process ended while starting (${signal ?? `status ${code}`}).`),
    )
  })

  return {
    ready,
    async stop() {
      stopping = true
      clearTimeout(restart)
      if (child.connected) child.disconnect()
      const kill = setTimeout(() => child.kill('SIGKILL'), STOP_LIMIT_MS + 2000)
      await exited
      clearTimeout(kill)
    },
  }
}
