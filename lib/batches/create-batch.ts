import { z } from 'zod'
import type { DatasetRef } from '../corpora/find-dataset'
import type { Tx } from '../db/client'
import type { PartSpec } from './task'

export interface BatchSpec {
  kind: 'generate' | 'mine' | 'score' | 'trial'
  title: string
  /** A stage begins when the one before it has ended, unless all of that one's parts failed. */
  stages: PartSpec[][]
}

/** What a use case that starts a batch returns. */
export const startedBatchSchema = z.object({ id: z.string(), datasetId: z.string() })
export type StartedBatch = z.output<typeof startedBatchSchema>

/** Records a batch in the caller's transaction. Workers find it there, so it starts if and only if that commits. */
export async function createBatch(
  tx: Tx,
  dataset: DatasetRef,
  { kind, title, stages }: BatchSpec,
): Promise<StartedBatch> {
  const { id: datasetId, projectId } = dataset
  const { id } = await tx.batch.create({ data: { projectId, datasetId, kind, title } })
  const parts = stages
    .filter((stage) => stage.length > 0)
    .flatMap((specs, stage) => specs.map((spec) => ({ ...spec, stage, batchId: id })))
  await tx.batchPart.createMany({ data: parts })
  await beginStage(tx, id, 0)
  return { id, datasetId }
}

/** Gives each part of a stage its planning step. Returns whether there is such a stage. */
export async function beginStage(tx: Tx, batchId: string, stage: number): Promise<boolean> {
  const parts = await tx.batchPart.findMany({ where: { batchId, stage }, select: { id: true }, orderBy: { id: 'asc' } })
  if (parts.length === 0) return false
  await tx.batchStep.createMany({ data: parts.map(({ id }) => ({ partId: id })) })
  await tx.batch.update({ where: { id: batchId }, data: { stage } })
  return true
}

/** Everything that changes a batch's steps takes this lock first. */
export async function lockBatch(tx: Tx, batchId: string): Promise<void> {
  await tx.$executeRaw`SELECT FROM "Batch" WHERE id = ${batchId} FOR NO KEY UPDATE`
}
