import { fork, type ChildProcess } from 'node:child_process'
import path from 'node:path'
import pLimit, { type LimitFunction } from 'p-limit'
import { ParaPanelError, type ErrorCode } from '@/core/error'
import { databaseUrl } from '../../db/client'
import { singleton } from '../../singleton'
import type { Tasks } from './tasks'

export interface Question {
  task: keyof Tasks
  args: unknown[]
}

export type Answer = { result: unknown } | { refusal: { code: ErrorCode; message: string } } | { failure: string }

const MOST_PROCESSES = 3
const IDLE_MS = 120_000

interface Analyst {
  child: ChildProcess
  /** Runs while it has nothing to do. */
  idle?: NodeJS.Timeout
}

const { analysts, queues, slots } = singleton('analysts', () => ({
  analysts: new Map<string, Analyst>(),
  queues: new Map<string, LimitFunction>(),
  slots: pLimit(MOST_PROCESSES),
}))

/**
 * Runs a task in the process that holds one study's or one set's ratings. Reading and analysing a million ratings
 * takes minutes and much memory, and neither may come out of the web server's, where people are rating.
 */
export async function ask<Task extends keyof Tasks>(
  subjectId: string,
  task: Task,
  ...args: Parameters<Tasks[Task]>
): Promise<Awaited<ReturnType<Tasks[Task]>>> {
  // Questions about one subject wait for each other first, so that they take one slot and not all.
  const queue = queues.get(subjectId) ?? queues.set(subjectId, pLimit(1)).get(subjectId)!
  const answer = await queue(() => slots(() => exchange(subjectId, { task, args })))
  if (queue.activeCount + queue.pendingCount === 0) queues.delete(subjectId)
  if ('refusal' in answer) throw new ParaPanelError(answer.refusal.code, answer.refusal.message)
  if ('failure' in answer) throw new Error(`The analysis process failed: ${answer.failure}`)
  return answer.result as Awaited<ReturnType<Tasks[Task]>>
}

function exchange(subjectId: string, question: Question): Promise<Answer> {
  const analyst = analysts.get(subjectId) ?? start(subjectId)
  const { child } = analyst
  clearTimeout(analyst.idle)
  analyst.idle = undefined
  child.channel?.ref()
  return new Promise((resolve) => {
    const finish = (answer: Answer) => {
      child.off('message', finish).off('exit', died).off('error', died)
      child.channel?.unref()
      analyst.idle = setTimeout(() => stop(subjectId, analyst), IDLE_MS).unref()
      resolve(answer)
    }
    const died = () =>
      finish({
        refusal: { code: 'unavailable', message: 'The analysis stopped, perhaps for lack of memory. Try again.' },
      })
    child.on('message', finish).on('exit', died).on('error', died).send(question)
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
