import { db, Prisma, type Tx } from '../db/client'
import { NOTHING_HIDDEN } from '../operations/clean-up'

// An import adds its rows over many transactions, and hides them until its last one. Whatever reads the sources or the
// outputs of a data set must therefore use one of these conditions.

/** For Prisma: a data set or a system that is not hidden as a whole. */
export const shown = { hiddenFrom: { gt: 0 } }

/** The source `i` is one of the data set's. */
export const sourceOf = (datasetId: string): Prisma.Sql => Prisma.sql`
  i."datasetId" = ${datasetId} AND i.id < (SELECT "hiddenFrom" FROM "Dataset" WHERE id = ${datasetId})`

/** Counts a system at a time, to be brief. One that hides nothing is counted from its index alone, which is far faster. */
export async function countOutputs(datasetId: string): Promise<number> {
  let total = 0
  for (const { id } of await db().system.findMany({ where: { datasetId, ...shown }, select: { id: true } })) {
    const counts = await db().$queryRaw<{ count: number }[]>`
      SELECT CASE WHEN s."hiddenFrom" = ${NOTHING_HIDDEN} THEN (SELECT count(*) FROM "Output" WHERE "systemId" = s.id)
        ELSE (SELECT count(*) FROM "Output" WHERE "systemId" = s.id AND id < s."hiddenFrom") END::int AS count
      FROM "System" s WHERE s.id = ${id}`
    total += counts[0]?.count ?? 0
  }
  return total
}

export async function countSources(datasetId: string, tx: Tx = db()): Promise<number> {
  const [{ count }] = await tx.$queryRaw<{ count: number }[]>`
    SELECT count(*)::int FROM "Source" i WHERE ${sourceOf(datasetId)}`
  return count
}

export async function hasReferences(tx: Tx, datasetId: string): Promise<boolean> {
  const found = await tx.$queryRaw<unknown[]>`
    SELECT 1 FROM "Source" i WHERE ${sourceOf(datasetId)} AND "references" <> '{}' LIMIT 1`
  return found.length > 0
}
