import { z } from 'zod'
import { type Page, pageFields } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import type { DownloadProgress } from '@/inference/models/models'
import { db, type Prisma } from '../db/client'
import type { BatchStatus } from '../db/generated/enums'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { noSuchBatch, batchInput } from './change-batch'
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

export interface BatchView {
  id: string
  kind: string
  title: string
  status: BatchStatus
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
} satisfies Prisma.BatchInclude

function batchView({
  dataset,
  parts,
  ...batch
}: Prisma.BatchGetPayload<{ include: typeof include; omit: { projectId: true } }>): BatchView {
  const running = batch.status === 'running'
  const steps = parts.flatMap((part) => part.steps)
  const lastSign = Math.max(batch.queuedAt.getTime(), ...steps.map(({ leasedUntil }) => leasedUntil?.getTime() ?? 0))
  const working = steps.filter(
    ({ state, leasedUntil }) => state === 'working' && Number(leasedUntil) > Date.now(),
  ).length
  // Between two steps, a batch that is under way holds no lease at all.
  const between = steps.length === 0 && parts.some(({ total }) => total !== null)
  const current = parts.filter(({ stage, error }) => stage === batch.stage && !error)
  return {
    ...batch,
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

export async function getBatch(actor: Actor, input: z.input<typeof batchInput>): Promise<BatchView> {
  const { projectId, batchId } = parseInput(batchInput, input)
  await requireRole(actor, projectId, 'viewer')
  const batch = await db().batch.findFirst({ where: { id: batchId, projectId }, include, omit: { projectId: true } })
  if (!batch) throw noSuchBatch()
  return batchView(batch)
}

export const listBatchesInput = z.object({
  projectId: z.string(),
  datasetId: z.string().optional(),
  status: z.enum(['running', 'done', 'failed', 'cancelled']).optional(),
  ...pageFields,
})

/** Newest first, without trials. */
export async function listBatches(actor: Actor, input: z.input<typeof listBatchesInput>): Promise<Page<BatchView>> {
  const { offset, limit, ...filter } = parseInput(listBatchesInput, input)
  await requireRole(actor, filter.projectId, 'viewer')
  const where = { ...filter, kind: { not: 'trial' } }
  const page = { orderBy: { createdAt: 'desc' }, skip: offset, take: limit } as const
  const batches = await db().batch.findMany({ where, include, omit: { projectId: true }, ...page })
  return { items: batches.map(batchView), total: await db().batch.count({ where }), offset, limit }
}
