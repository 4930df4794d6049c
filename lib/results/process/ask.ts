import { fork, type ChildProcess } from 'node:child_process'
import path from 'node:path'
import pLimit, { type LimitFunction } from 'p-limit'
import { ParaPanelError } from '@/core/error'
import { abandonment } from '../../abandonment'
import { databaseUrl } from '../../db/client'
import { singleton } from '../../singleton'
import type { Call, Operations, Outcome } from './child'

const MOST_PROCESSES = 3
const IDLE_MS = 120_000
/** Calls that wait or run. One subject cannot take all the places. */
const MOST_CALLS = 100
const MOST_CALLS_OF_SUBJECT = 30

/** These change nothing, so they can be stopped at any point. */
const READS: (keyof Operations)[] = ['report', 'texts', 'scatter', 'export', 'compareDataset']

const ABANDONED: Outcome = {
  refusal: { code: 'unavailable', message: 'The analysis was stopped, because nobody was waiting for it.' },
}

interface Analyst {
  child: ChildProcess
  /** Runs while it has nothing to do. */
  idle?: NodeJS.Timeout
}

const { analysts, queues, slots, calls } = singleton('analysts', () => ({
  analysts: new Map<string, Analyst>(),
  queues: new Map<string, LimitFunction>(),
  slots: pLimit(MOST_PROCESSES),
  calls: new Set<{ subjectId: string }>(),
}))

/**
 * Runs one of the operations of child.ts in the process that holds one study's or one set's ratings. Reading and analysing a million ratings
 * takes minutes and much memory, and neither may come out of the web server's, where people are rating.
 */
export async function ask<Name extends keyof Operations>(
  subjectId: string,
  operation: Name,
  ...args: Parameters<Operations[Name]>
): Promise<Awaited<ReturnType<Operations[Name]>>> {
  const ofSubject = [...calls].filter((call) => call.subjectId === subjectId)
  if (calls.size >= MOST_CALLS || ofSubject.length >= MOST_CALLS_OF_SUBJECT) {
    throw new ParaPanelError('rate-limited', 'Too many analyses are waiting already. Try again in a minute.')
  }
  const place = { subjectId }
  calls.add(place)
  const signal = READS.includes(operation) ? abandonment() : undefined
  const outcome = await inTurn(subjectId, { operation, args }, signal).finally(() => calls.delete(place))
  if ('refusal' in outcome) throw new ParaPanelError(outcome.refusal.code, outcome.refusal.message)
  if ('failure' in outcome) throw new Error(`The analysis process failed: ${outcome.failure}`)
  return outcome.result as Awaited<ReturnType<Operations[Name]>>
}

/** An abandoned call ends at once while it waits, and as soon as its process has gone while it runs. */
function inTurn(subjectId: string, call: Call, signal?: AbortSignal): Promise<Outcome> {
  if (signal?.aborted) return Promise.resolve(ABANDONED)
  // Calls about one subject wait for each other first, so that they take one slot and not all.
  const queue = queues.get(subjectId) ?? queues.set(subjectId, pLimit(1)).get(subjectId)!
  return new Promise((resolve, reject) => {
    const leave = () => resolve(ABANDONED)
    signal?.addEventListener('abort', leave)
    const run = async () => {
      signal?.removeEventListener('abort', leave)
      return signal?.aborted ? ABANDONED : exchange(subjectId, call, signal)
    }
    queue(() => slots(run))
      .finally(() => queue.activeCount + queue.pendingCount === 0 && queues.delete(subjectId))
      .then(resolve, reject)
  })
}

function exchange(subjectId: string, call: Call, signal?: AbortSignal): Promise<Outcome> {
  const analyst = analysts.get(subjectId) ?? start(subjectId)
  const { child } = analyst
  clearTimeout(analyst.idle)
  analyst.idle = undefined
  child.channel?.ref()
  return new Promise((resolve) => {
    // An analysis never pauses to read a message, so ending its process is the only way to stop it.
    const abandon = () => stop(subjectId, analyst)
    signal?.addEventListener('abort', abandon)
    const finish = (outcome: Outcome) => {
      signal?.removeEventListener('abort', abandon)
      child.off('message', finish).off('exit', died).off('error', died)
      child.channel?.unref()
      analyst.idle = setTimeout(() => stop(subjectId, analyst), IDLE_MS).unref()
      resolve(signal?.aborted && 'refusal' in outcome ? ABANDONED : outcome)
    }
    const died = () =>
      finish({
        refusal: { code: 'unavailable', message: 'The analysis stopped, perhaps for lack of memory. Try again.' },
      })
    child.on('message', finish).on('exit', died).on('error', died).send(call)
  })
}

function start(subjectId: string): Analyst {
  // The caller holds one of the slots, so at the limit at least one process is idle.
  const spare = analysts.size >= MOST_PROCESSES && [...analysts].find(([, { idle }]) => idle)
  if (spare) stop(...spare)

  // The web server is a bundle, in which a module's own address is lost, so it is told the package's.
  const built = process.env.NODE_ENV === 'production'
  const root = process.env.PARAPANEL_ROOT ?? process.cwd()
  const entry = path.resolve(
    /* turbopackIgnore: true */ root,
    built ? 'dist/lib/results/process/child.js' : 'lib/results/process/child.ts',
  )
  const child = fork(entry, {
    cwd: root,
    execArgv: built ? [] : ['--import', 'tsx'],
    env: { ...process.env, DATABASE_URL: databaseUrl() },
    serialization: 'advanced',
  })
  const analyst = { child }
  child
    .on('exit', () => stop(subjectId, analyst))
    .on('error', () => stop(subjectId, analyst))
    .unref()
  analysts.set(subjectId, analyst)
  return analyst
}

function stop(subjectId: string, analyst: Analyst): void {
  if (analysts.get(subjectId) === analyst) analysts.delete(subjectId)
  analyst.child.kill()
}

/** Ends the analysis processes, and with them their connections to the database. */
export function stopAnalysts(): void {
  for (const entry of analysts) stop(...entry)
}
