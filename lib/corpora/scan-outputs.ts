import { db, Prisma, type Tx } from '../db/client'
import { inShortTransactions } from '../operations/steps'
import { sourceOf } from './shown'

/** Hands `read` the ids of some sources in each step, as an array in SQL. */
async function inSlices(
  { datasetId, item }: { datasetId: string; item?: string },
  read: (tx: Tx, ids: Prisma.Sql) => Promise<unknown>,
): Promise<void> {
  const wanted = item ? Prisma.sql`AND i.item = ${item}` : Prisma.empty
  let after = 0
  await inShortTransactions(async (tx, size) => {
    const [{ ids }] = await tx.$queryRaw<{ ids: number[] }[]>`
      SELECT ARRAY(SELECT id FROM "Source" i WHERE ${sourceOf(datasetId)} ${wanted} AND i.id > ${after} ORDER BY id LIMIT ${size}) AS ids`
    // The planner cannot see how long the list is, and so uses the index whatever its statistics say.
    const goesOn = (await read(tx, Prisma.sql`(SELECT ${ids}::int[])::int[]`)) !== false
    after = ids.at(-1) ?? after
    return goesOn && ids.length === size
  })
}

/**
 * Goes through a data set's outputs in short steps, a slice of its sources at a time and in their order. `outputs`
 * belongs after FROM, and gives each output `o` with its system `s`. Outputs that appear meanwhile are left out, so
 * that an import is never seen in part. With `item`, only that source is read. `read` returns false to stop.
 */
export async function scanOutputs(
  { datasetId, item }: { datasetId: string; item?: string },
  read: (tx: Tx, outputs: Prisma.Sql) => Promise<unknown>,
): Promise<void> {
  const systems = await db().$queryRaw<object[]>`
    SELECT id, name, least("hiddenFrom" - 1, (SELECT coalesce(max(id), 0) FROM "Output")) AS last
    FROM "System" WHERE "datasetId" = ${datasetId} AND "hiddenFrom" > 0`
  if (systems.length === 0) return
  await inSlices({ datasetId, item }, (tx, ids) =>
    read(
      tx,
      Prisma.sql`
        (SELECT * FROM "Output" WHERE "sourceId" = ANY(${ids}) OFFSET 0) o
        JOIN json_to_recordset(${JSON.stringify(systems)}::json) AS s(id int, name text, last int)
          ON s.id = o."systemId" AND o.id <= s.last`,
    ),
  )
}

/** The ids of a data set's outputs that meet a condition on `o` and `s`, oldest first. */
export async function findOutputIds(
  where: { datasetId: string; item?: string },
  condition: Prisma.Sql,
): Promise<number[]> {
  const slices: number[][] = []
  await scanOutputs(where, async (tx, outputs) => {
    const [{ ids }] = await tx.$queryRaw<{ ids: number[] }[]>`
      SELECT ARRAY(SELECT o.id FROM ${outputs} WHERE ${condition}) AS ids`
    slices.push(ids)
  })
  return slices.flat().sort((a, b) => a - b)
}

/** Goes through a data set's sources in short steps. `sources` belongs after FROM, and gives each source `i`. */
export async function scanSources(
  datasetId: string,
  read: (tx: Tx, sources: Prisma.Sql) => Promise<unknown>,
): Promise<void> {
  await inSlices({ datasetId }, (tx, ids) =>
    read(tx, Prisma.sql`(SELECT * FROM "Source" WHERE id = ANY(${ids}) OFFSET 0) i`),
  )
}
