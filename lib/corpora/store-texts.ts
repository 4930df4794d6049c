import { createHash } from 'node:crypto'
import type { TextPair } from '@/inference/metrics/metric'
import type { Tx } from '../db/client'
import { lockTexts } from '../operations/lock-texts'

const hashOf = (body: string) => createHash('sha256').update(body).digest('hex')

async function findHashes(tx: Tx, projectId: string, hashes: string[]): Promise<Map<string, number>> {
  // Looked up one by one, because the planner has no statistics on rows that this transaction has just added.
  const known = await tx.$queryRaw<{ id: number; hash: string }[]>`
    SELECT found.* FROM unnest(${hashes}::text[]) AS wanted(hash),
    LATERAL (SELECT id, hash FROM "Text" WHERE "projectId" = ${projectId} AND hash = wanted.hash LIMIT 1) AS found`
  return new Map(known.map(({ id, hash }) => [hash, id]))
}

/** The ids of those texts that the project has. */
export async function findTexts(tx: Tx, projectId: string, bodies: string[]): Promise<Map<string, number>> {
  const bodyOf = new Map(bodies.map((body) => [hashOf(body), body]))
  const ids = await findHashes(tx, projectId, [...bodyOf.keys()])
  return new Map([...ids].map(([hash, id]) => [bodyOf.get(hash)!, id]))
}

/** Each text's id, in order. A text that the project already has is not stored again. */
export async function storeTexts(tx: Tx, projectId: string, bodies: string[]): Promise<number[]> {
  await lockTexts(tx, projectId)
  const hashes = new Map([...new Set(bodies)].map((body) => [body, hashOf(body)]))
  const ids = await findHashes(tx, projectId, [...hashes.values()])
  const missing = [...hashes].filter(([, hash]) => !ids.has(hash))
  const added = await tx.$queryRaw<{ id: number; hash: string }[]>`
    INSERT INTO "Text" ("projectId", body, hash)
    SELECT ${projectId}, * FROM unnest(${missing.map(([body]) => body)}::text[], ${missing.map(([, hash]) => hash)}::text[])
    RETURNING id, hash`
  for (const { id, hash } of added) ids.set(hash, id)
  return bodies.map((body) => ids.get(hashes.get(body) as string) as number)
}

export interface StoredPair {
  id: number
  sourceTextId: number
  outputTextId: number
}

/** Each pair's row, in order. Equal pairs share one, and with it their scores. */
export async function storePairs(tx: Tx, projectId: string, pairs: TextPair[]): Promise<StoredPair[]> {
  const ids = await storeTexts(tx, projectId, [
    ...pairs.map(({ source }) => source),
    ...pairs.map(({ output }) => output),
  ])
  const [sources, outputs] = [ids.slice(0, pairs.length), ids.slice(pairs.length)]
  await tx.$executeRaw`
    INSERT INTO "Pair" ("sourceTextId", "outputTextId") SELECT * FROM unnest(${sources}::int[], ${outputs}::int[])
    ON CONFLICT DO NOTHING`
  return tx.$queryRaw<StoredPair[]>`
    SELECT found.* FROM unnest(${sources}::int[], ${outputs}::int[]) WITH ORDINALITY AS wanted(source, output, place),
    LATERAL (SELECT * FROM "Pair" WHERE "sourceTextId" = wanted.source AND "outputTextId" = wanted.output LIMIT 1) AS found
    ORDER BY wanted.place`
}
