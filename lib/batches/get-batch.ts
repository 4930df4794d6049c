import { z } from 'zod'
import { type Page, pageFields } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import type { DownloadProgress } from '@/inference/models/models'
import { db, type Prisma } from '../db/client'
import type { RunStatus } from '../db/generated/enums'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { noSuchRun, runInput } from './change-batch'
import { secondsLeft } from './time-left'

export interface PartView {
  id: number
  stage: number
  task: string
  label: string
  unit: string
  state: 'waiting' | 'running' | 'done' | 'failed' | 'stopped'
  /** None until the part has been planned. */
  total: number | null
  /** Includes what was reused and what failed. */
  done: number
  reused: number
  failed: number
  /** The first of them. */
  failures: { item: string; note: string }[]
  signature: string | null
  devices: string[]
  download: DownloadProgress | null
  report: unknown
  error: string | null
}

export interface RunView {
  id: string
  kind: string
  title: string
  status: RunStatus
  datasetId: string
  datasetName: string
  createdAt: Date
  queuedAt: Date
  finishedAt: Date | null
  /** The stage being worked on, counted from 0. */
  stage: number
  /** For that stage. None until its speed is known. */
  secondsLeft: number | null
  /** No worker has touched the batch for a while. */
  unattended: boolean
  parts: PartView[]
}

const UNATTENDED_MS = 15_000

const include = {
  dataset: { select: { name: true } },
  parts: {
    orderBy: { id: 'asc' },
    include: {
      steps: { where: { state: { not: 'waiting' } }, select: { state: true, leasedUntil: true } },
      failures: { select: { item: true, note: true }, orderBy: { id: 'asc' }, take: 20 },
      _count: { select: { failures: true } },
    },
  },
} satisfies Prisma.RunInclude

function runView({
  dataset,
  parts,
  ...run
}: Prisma.RunGetPayload<{ include: typeof include; omit: { projectId: true } }>): RunView {
  const running = run.status === 'running'
  const steps = parts.flatMap((part) => part.steps)
  const lastSign = Math.max(run.queuedAt.getTime(), ...steps.map(({ leasedUntil }) => leasedUntil?.getTime() ?? 0))
  const working = steps.filter(
    ({ state, leasedUntil }) => state === 'working' && Number(leasedUntil) > Date.now(),
  ).length
  // Between two steps, a run that is under way holds no lease at all.
  const between = steps.length === 0 && parts.some(({ total }) => total !== null)
  const current = parts.filter(({ stage, error }) => stage === run.stage && !error)
  return {
    ...run,
    datasetName: dataset.name,
    secondsLeft: running ? secondsLeft(current, working) : null,
    unattended: running && !between && Date.now() - lastSign > UNATTENDED_MS,
    parts: parts.map(
      ({ id, stage, task, label, unit, total, done, reused, failures, signature, devices, report, error, ...part }) => {
        const begun = part.steps.some(({ state }) => state === 'working') || done > reused
        const unfinished = !running ? 'stopped' : begun ? 'running' : 'waiting'
        return {
          ...{ id, stage, task, label, unit, total, done, reused, failures, signature, devices, report, error },
          state: error ? 'failed' : done === total ? 'done' : unfinished,
          failed: part._count.failures,
          download: running ? (part.download as DownloadProgress | null) : null,
        }
      },
    ),
  }
}

export async function getRun(actor: Actor, input: z.input<typeof runInput>): Promise<RunView> {
  const { projectId, batchId } = parseInput(runInput, input)
  await requireRole(actor, projectId, 'viewer')
  const run = await db().run.findFirst({ where: { id: batchId, projectId }, include, omit: { projectId: true } })
  if (!run) throw noSuchRun()
  return runView(run)
}

export const listRunsInput = z.object({
  projectId: z.string(),
  datasetId: z.string().optional(),
  status: z.enum(['running', 'done', 'failed', 'cancelled']).optional(),
  ...pageFields,
})

/** Newest first, without trials. */
export async function listRuns(actor: Actor, input: z.input<typeof listRunsInput>): Promise<Page<RunView>> {
  const { offset, limit, ...filter } = parseInput(listRunsInput, input)
  await requireRole(actor, filter.projectId, 'viewer')
  const where = { ...filter, kind: { not: 'trial' } }
  const page = { orderBy: { createdAt: 'desc' }, skip: offset, take: limit } as const
  const runs = await db().run.findMany({ where, include, omit: { projectId: true }, ...page })
  return { items: runs.map(runView), total: await db().run.count({ where }), offset, limit }
}
