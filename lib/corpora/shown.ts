import { db, Prisma, type Tx } from '../db/client'

// An import adds its rows over many transactions, and hides them until its last one. Whatever reads the sources or the
// outputs of a data set must therefore use one of these conditions.

/** For Prisma: a data set or a system that is not hidden as a whole. */
export const shown = { hiddenFrom: { gt: 0 } }

/** The source `i` is one of the data set's. */
export const sourceOf = (datasetId: string): Prisma.Sql => Prisma.sql`
  i."datasetId" = ${datasetId} AND i.id < (SELECT "hiddenFrom" FROM "Dataset" WHERE id = ${datasetId})`

export async function countSources(datasetId: string, tx: Tx = db()): Promise<number> {
  const [{ count }] = await tx.$queryRaw<{ count: number }[]>`
    SELECT count(*)::int FROM "Source" i WHERE ${sourceOf(datasetId)}`
  return count
}
