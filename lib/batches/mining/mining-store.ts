import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import type { Sentence } from '@/inference/mining/collect-sentences'
import type { MinedPair } from '@/inference/mining/find-pairs'
import { miningOptions } from '@/inference/mining/options'
import { db, Prisma, transaction, type Tx } from '../../db/client'
import { deleteInSteps } from '../../operations/steps'
import type { TaskContext } from '../task'

/** The input of every task of a mining batch. The batch's own data set gets the pairs. */
export const mineInputSchema = z.object({ fromDatasetId: z.string(), options: miningOptions })
export type MineInput = z.output<typeof mineInputSchema>

interface Records {
  sentences: Sentence
  pairs: MinedPair
}

/** A chunk is one step's work. */
const CHUNK = 512

/**
 * Writes records a chunk at a time, under a name that nothing reads and that no other worker uses. The result is for the
 * step's `save`: it gives them their real name, all at once.
 */
export async function draftChunks<Kind extends keyof Records>(
  { dataset: { id: datasetId }, signal }: TaskContext,
  kind: Kind,
  all: Records[Kind][],
): Promise<(tx: Tx) => Promise<unknown>> {
  const draft = `draft ${randomUUID()}`
  for (let start = 0; start < all.length; start += CHUNK) {
    signal.throwIfAborted()
    const records = all.slice(start, start + CHUNK) as object[]
    await db().miningChunk.createMany({ data: { datasetId, kind: draft, start, size: records.length, records } })
  }
  return (tx) => tx.miningChunk.updateMany({ where: { datasetId, kind: draft }, data: { kind } })
}

/** Once the pairs are found, removes the sentences, and the drafts of steps that were interrupted. */
export const removeSpentChunks = (datasetId: string): Promise<void> =>
  deleteInSteps(transaction, {
    table: 'MiningChunk',
    where: Prisma.sql`"datasetId" = ${datasetId} AND kind <> 'pairs'`,
    order: 'kind, start',
  })

export const listChunks = (datasetId: string, kind: keyof Records): Promise<{ start: number; size: number }[]> =>
  db().miningChunk.findMany({
    where: { datasetId, kind },
    select: { start: true, size: true },
    orderBy: { start: 'asc' },
  })

/** Empty if a step that ran twice has already used the chunk up. */
export async function readChunk<Kind extends keyof Records>(datasetId: string, kind: Kind, start: number) {
  const chunk = await db().miningChunk.findFirst({ where: { datasetId, kind, start }, select: { records: true } })
  return (chunk?.records ?? []) as unknown as Records[Kind][]
}
