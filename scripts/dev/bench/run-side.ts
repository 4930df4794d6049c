import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import path from 'node:path'
import { ParaPanelError } from '@/core/error'
import type { BenchContext, Benchmark } from './benchmark'

export interface Measurement {
  seconds: number
  /** Of all threads together. Other work on the machine hardly changes it. */
  cpuSeconds: number
  peakMegabytes: number
  result: unknown
}

/** Runs one side in a process of its own, which reads `job.json` in the folder and writes `measured.json`. */
export async function runSide(
  side: 'ours' | 'peer',
  benchmark: Benchmark,
  context: BenchContext,
): Promise<Measurement> {
  const python = process.env.PARAPANEL_BENCH_PYTHON ?? 'python3'
  const [command, ...args] =
    side === 'ours'
      ? [process.execPath, ...process.execArgv, path.join(import.meta.dirname, 'time-ours.ts'), benchmark.name]
      : [python, '-B', path.join(import.meta.dirname, 'peers/time_peer.py'), benchmark.peer.script]
  const limits = [
    'PARAPANEL_THREADS',
    'OMP_NUM_THREADS',
    'MKL_NUM_THREADS',
    'OPENBLAS_NUM_THREADS',
    'RAYON_NUM_THREADS',
  ]
  const env = { ...process.env, ...Object.fromEntries(limits.map((name) => [name, String(context.threads)])) }
  // What a side prints goes to standard error, to keep the report apart.
  const child = spawn(command, [...args, context.folder], { env, stdio: ['ignore', 2, 2] })
  const [code] = await once(child, 'exit').catch(() => [1])
  if (code === 0) return JSON.parse(await readFile(path.join(context.folder, 'measured.json'), 'utf8'))
  const advice = `Does ${python} have scripts/bench/requirements.txt installed? PARAPANEL_BENCH_PYTHON names another Python.`
  throw new ParaPanelError('unavailable', side === 'ours' ? `${benchmark.name} failed.` : `The peer failed. ${advice}`)
}
