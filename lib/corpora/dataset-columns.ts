import { z } from 'zod'
import { db, Prisma, type Tx } from '../db/client'
import { contentVersion, keptByVersion } from './dataset-version'
import { scanOutputs, scanSources } from './scan-outputs'

/** The extra columns of a source or an output, by name. Empty cells are left out. */
export type Columns = Record<string, string>

/** A `jsonb` of the columns of the output `o` and of its source. Where both have one, the output's counts. */
export const columnsOfOutput = Prisma.sql`(
  coalesce((SELECT columns FROM "Source" WHERE id = o."sourceId"), '{}') || coalesce(o.columns, '{}'))`

/** One of them as text, or null. */
export const columnOfOutput = (name: string): Prisma.Sql => Prisma.sql`
  coalesce(o.columns ->> ${name}::text, (SELECT columns ->> ${name}::text FROM "Source" WHERE id = o."sourceId"))`

/** Appends those that are new to the data set's list of column names. Returns how many it then has. */
export async function addColumnNames(tx: Tx, datasetId: string, names: string[]): Promise<number> {
  const where = { id: datasetId }
  const known = await tx.dataset.findUniqueOrThrow({ where, select: { columnNames: true } })
  const columnNames = [...new Set([...known.columnNames, ...names])]
  if (columnNames.length > known.columnNames.length) await tx.dataset.update({ where, data: { columnNames } })
  return columnNames.length
}

const COMMONEST = 30
/** Counting stops at so many different values, and at values so long, since such a column holds no groups. */
const [MOST_COUNTED, LONGEST_COUNTED] = [1000, 200]

export const datasetColumnSchema = z
  .object({
    name: z.string(),
    of: z.enum(['source', 'output']).describe('`source` if it is the same for all outputs of a source.'),
    distinct: z.int().describe(`How many different values it has, counted up to ${MOST_COUNTED}.`),
    values: z
      .array(z.object({ value: z.string(), count: z.int() }))
      .describe(`Up to ${COMMONEST} of them, commonest first, with the number of sources or outputs that have each.`),
  })
  .meta({ id: 'DatasetColumn' })
export type DatasetColumn = z.output<typeof datasetColumnSchema>

async function countValues(datasetId: string): Promise<DatasetColumn[]> {
  const { columnNames: names } = await db().dataset.findUniqueOrThrow({ where: { id: datasetId } })
  if (names.length === 0) return []
  const counts = new Map(names.map((name) => [name, new Map<string, number>()]))
  const ofOutputs = new Set<string>()

  /** `rows` belongs after FROM, and has the column `columns`. Returns the names that occur. */
  async function count(tx: Tx, rows: Prisma.Sql): Promise<string[]> {
    const [{ found }] = await tx.$queryRaw<{ found: string | null }[]>`
      SELECT json_agg(json_build_array(key, value, n))::text AS found FROM (
        SELECT key, CASE WHEN length(value) <= ${LONGEST_COUNTED} THEN value END AS value, count(*) AS n
        FROM ${rows}, jsonb_each_text(columns) GROUP BY 1, 2) counted`
    return (JSON.parse(found ?? '[]') as [string, string | null, number][]).map(([name, value, n]) => {
      const known = counts.get(name)
      if (known && value !== null && (known.has(value) || known.size < MOST_COUNTED))
        known.set(value, (known.get(value) ?? 0) + n)
      return name
    })
  }

  await scanSources(datasetId, count)
  await scanOutputs({ datasetId }, async (tx, outputs) => {
    for (const name of await count(tx, Prisma.sql`(SELECT o.columns FROM ${outputs}) o`)) ofOutputs.add(name)
  })

  return [...counts].map(([name, known]) => ({
    name,
    of: ofOutputs.has(name) ? 'output' : 'source',
    distinct: known.size,
    values: [...known]
      .sort(([a, first], [b, second]) => second - first || a.localeCompare(b, 'en', { numeric: true }))
      .slice(0, COMMONEST)
      .map(([value, count]) => ({ value, count })),
  }))
}

/** A data set's extra columns in the order of its files, with their commonest values. Checks no permission. */
export const datasetColumns: (datasetId: string) => Promise<DatasetColumn[]> = keptByVersion(
  'columns',
  contentVersion,
  countValues,
)
