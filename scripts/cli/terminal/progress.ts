import { printable } from './table'

/** How often progress is shown on a terminal, and in a log, where each report takes a line. */
const INTERVAL_MS = process.stderr.isTTY ? 200 : 10_000
const clearLine = () => process.stderr.isTTY && process.stderr.write('\r\x1b[K')

/** Tells the user something on standard error, which keeps standard output fit for a pipe. */
export function inform(message: string): void {
  clearLine()
  process.stderr.write(`${printable(message)}\n`)
}

export const warn = (message: string): void => inform(`warning: ${message}`)

const warned = new Set<string>()

export function warnOnce(message: string): void {
  if (!warned.has(message)) warn(message)
  warned.add(message)
}

export interface Progress {
  update(done: number, total?: number, remark?: string): void
  finish(): void
}

export function formatDuration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`
  return seconds < 10_800 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`
}

/** Shows "Scoring 300 of 1,000, 12 s left". Work that ends quickly shows nothing. Resumed work starts at `first`. */
export function startProgress(label: string, knownTotal?: number, first = 0): Progress {
  const started = Date.now()
  let shown = started
  return {
    update(done, total = knownTotal, remark) {
      const now = Date.now()
      if (now - shown < INTERVAL_MS || (total !== undefined && done >= total)) return
      shown = now
      let line = `${printable(label)} ${done.toLocaleString('en')}`
      if (total) line += ` of ${total.toLocaleString('en')}`
      if (total && done > first)
        line += `, ${formatDuration((((now - started) / (done - first)) * (total - done)) / 1000)} left`
      if (remark) line += `, ${remark}`
      clearLine()
      process.stderr.write(process.stderr.isTTY ? line : `${line}\n`)
    },
    finish: () => void clearLine(),
  }
}
