import { spawn } from 'node:child_process'
import { once } from 'node:events'
import path from 'node:path'
import { createInterface } from 'node:readline'
import { ParaPanelError } from '@/core/error'
import { PYTHON_FOLDER } from './python-environment'

/** One update of the weights. */
export interface Update {
  /** Documents so far, over all epochs, and in this update. */
  seen: number
  documents: number
  loss: number
  seconds: number
  device: string
}

export interface TrainerRequest {
  python: string
  device: 'auto' | 'cpu' | 'cuda'
  /** Makes the trainer save and stop. */
  signal?: AbortSignal
  onUpdate?(update: Update): void
}

/** Runs the Python package until `documents` have been seen, and gives how many its checkpoint has seen. */
export async function runTrainer(folder: string, documents: number, request: TrainerRequest): Promise<number> {
  const { python, device, signal } = request
  signal?.throwIfAborted()
  const child = spawn(python, ['-B', '-m', 'corpg', path.resolve(folder), String(documents), device], {
    // Python looks for modules in its working folder first, and the user's may hold another `corpg`.
    cwd: PYTHON_FOLDER,
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  const stop = () => child.kill()
  signal?.addEventListener('abort', stop)
  const closed = once(child, 'close')
  let messages = ''
  child.stderr.on('data', (chunk: Buffer) => (messages = (messages + chunk.toString()).slice(-2000)))

  let outcome: { saved?: number; error?: string } = {}
  for await (const line of createInterface(child.stdout)) {
    const report = line.startsWith('{') ? (JSON.parse(line) as Update | typeof outcome) : outcome
    if ('loss' in report) request.onUpdate?.(report)
    else outcome = report
  }
  const [, killedBy] = await closed
  signal?.removeEventListener('abort', stop)
  signal?.throwIfAborted()
  if (outcome.saved !== undefined && outcome.saved >= documents) return outcome.saved
  const cause =
    killedBy === 'SIGKILL' ? 'it was killed, perhaps for want of memory.' : messages.trim() || 'it was told to.'
  throw new ParaPanelError('unavailable', outcome.error ?? `The trainer stopped early: ${cause}`)
}
