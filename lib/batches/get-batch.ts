import { z } from 'zod'
import { idField, pageFields, type Page } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { downloadProgressSchema, type DownloadProgress } from '@/inference/models/models'
import { db, type Prisma } from '../db/client'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { noSuchBatch, batchInput } from './change-batch'
import { failureReasons, reasonSchema, type Reason } from './failure-reasons'
import { secondsLeft } from './time-left'

const partViewSchema = z
  .object({
    id: z.int(),
    stage: z.int(),
    task: z.string(),
    label: z.string(),
    unit: z.string(),
    state: z.enum(['waiting', 'running', 'done', 'failed', 'stopped']),
    total: z.int().nullable().describe('None until the part has been planned.'),
    done: z.int().describe('Includes what was reused and what failed.'),
    reused: z.int(),
    failed: z.int(),
    failures: z.array(z.object({ item: z.string(), note: z.string() })).describe('The first of them.'),
    reasons: z.array(reasonSchema).describe('All failures, grouped. At most ten groups, the largest first.'),
    missing: z
      .int()
      .nullable()
      .describe('What has no result so far: it failed, or was not reached. None until the part has been planned.'),
    signature: z.string().nullable(),
    devices: z.array(z.string()),
    fallback: z.string().nullable().describe('Why a worker did not use a GPU that its machine seems to have.'),
    download: downloadProgressSchema.nullable(),
    report: z.unknown(),
    error: z.string().nullable(),
  })
  .meta({ id: 'BatchPart' })
export type PartView = z.output<typeof partViewSchema>

export const batchViewSchema = z
  .object({
    id: z.string(),
    kind: z.string(),
    title: z.string(),
    status: z.enum(['running', 'done', 'failed', 'cancelled']),
    complete: z.boolean().describe('Whether every part has all its results. A batch can be `done` without that.'),
    datasetId: z.string(),
    datasetName: z.string(),
    createdAt: z.date(),
    queuedAt: z.date(),
    finishedAt: z.date().nullable(),
    stage: z.int().describe('The stage being worked on, counted from 0.'),
    secondsLeft: z.number().nullable().describe('For that stage. None until its speed is known.'),
    unattended: z.boolean().describe('No worker has touched the batch for a while.'),
    parts: z.array(partViewSchema),
  })
  .meta({ id: 'Batch' })
export type BatchView = z.output<typeof batchViewSchema>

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

async function batchView({
  dataset,
  parts,
  ...batch
}: Prisma.BatchGetPayload<{ include: typeof include; omit: { projectId: true } }>): Promise<BatchView> {
  const running = batch.status === 'running'
  const steps = parts.flatMap((part) => part.steps)
  const lastSign = Math.max(batch.queuedAt.getTime(), ...steps.map(({ leasedUntil }) => leasedUntil?.getTime() ?? 0))
  const working = steps.filter(
    ({ state, leasedUntil }) => state === 'working' && Number(leasedUntil) > Date.now(),
  ).length
  // Between two steps, a batch that is under way holds no lease at all.
  const between = steps.length === 0 && parts.some(({ total }) => total !== null)
  const current = parts.filter(({ stage, error }) => stage === batch.stage && !error)
  const reasons = new Map<number, Reason[]>()
  for (const part of parts) if (part._count.failures > 0) reasons.set(part.id, await failureReasons(part))
  return {
    ...batch,
    complete: batch.status === 'done' && reasons.size === 0,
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
          fallback: part.fallback,
          failed: part._count.failures,
          reasons: reasons.get(id) ?? [],
          missing: total === null ? null : Math.max(0, total - done) + part._count.failures,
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
  projectId: idField,
  datasetId: idField.optional(),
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
  const items: BatchView[] = []
  for (const batch of batches) items.push(await batchView(batch))
  return { items, total: await db().batch.count({ where }), offset, limit }
}
