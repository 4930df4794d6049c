import type { DatasetRef } from '../corpora/find-dataset'
import type { Tx } from '../db/client'
import type { PartSpec } from './task'

export interface RunSpec {
  kind: 'generate' | 'mine' | 'score' | 'trial'
  title: string
  /** A stage begins when the one before it has ended, unless all of that one's parts failed. */
  stages: PartSpec[][]
}

/** What a use case that starts a batch returns. */
export interface StartedRun {
  id: string
  datasetId: string
}

/** Records a run in the caller's transaction. Workers find it there, so it starts if and only if that commits. */
export async function createRun(tx: Tx, dataset: DatasetRef, { kind, title, stages }: RunSpec): Promise<StartedRun> {
  const { id: datasetId, projectId } = dataset
  const { id } = await tx.run.create({ data: { projectId, datasetId, kind, title } })
  const parts = stages
    .filter((stage) => stage.length > 0)
    .flatMap((specs, stage) => specs.map((spec) => ({ ...spec, stage, runId: id })))
  await tx.runPart.createMany({ data: parts })
  await beginStage(tx, id, 0)
  return { id, datasetId }
}

/** Gives each part of a stage its planning step. Returns whether there is such a stage. */
export async function beginStage(tx: Tx, runId: string, stage: number): Promise<boolean> {
  const parts = await tx.runPart.findMany({ where: { runId, stage }, select: { id: true }, orderBy: { id: 'asc' } })
  if (parts.length === 0) return false
  await tx.runStep.createMany({ data: parts.map(({ id }) => ({ partId: id })) })
  await tx.run.update({ where: { id: runId }, data: { stage } })
  return true
}

/** Everything that changes a run's steps takes this lock first. */
export async function lockRun(tx: Tx, runId: string): Promise<void> {
  await tx.$executeRaw`SELECT FROM "Run" WHERE id = ${runId} FOR NO KEY UPDATE`
}
