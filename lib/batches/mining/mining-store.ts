import { z } from 'zod'
import type { Sentence } from '@/inference/mining/collect-sentences'
import type { MinedPair } from '@/inference/mining/find-pairs'
import { miningOptions } from '@/inference/mining/options'
import { db, type Tx } from '../../db/client'

/** The input of every task of a mining batch. The batch's own data set gets the pairs. */
export const mineInputSchema = z.object({ fromDatasetId: z.string(), options: miningOptions })
export type MineInput = z.output<typeof mineInputSchema>

interface Records {
  sentences: Sentence
  pairs: MinedPair
}

/** A chunk is one step's work. */
const CHUNK = 512
const CHUNKS_PER_INSERT = 16

export async function writeChunks<Kind extends keyof Records>(
  tx: Tx,
  datasetId: string,
  kind: Kind,
  all: Records[Kind][],
) {
  const chunks = Array.from({ length: Math.ceil(all.length / CHUNK) }, (_, at) => {
    const records = all.slice(at * CHUNK, (at + 1) * CHUNK)
    return { datasetId, kind, start: at * CHUNK, size: records.length, records: records as object[] }
  })
  while (chunks.length > 0) await tx.miningChunk.createMany({ data: chunks.splice(0, CHUNKS_PER_INSERT) })
}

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
