import { z } from 'zod'
import { idField, pageFields, type Page } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db } from '../db/client'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { countOutputs, countSources, hasReferences, shown } from './shown'
import { abandoned } from '../db/abandoned'

export const datasetSummarySchema = z
  .object({
    id: z.string(),
    name: z.string(),
    lang: z.string(),
    origin: z.string().nullable(),
    createdAt: z.date(),
    sources: z.int(),
    outputs: z.int(),
    systems: z.array(z.string()),
    hasReferences: z.boolean(),
  })
  .meta({ id: 'DatasetSummary' })
export type DatasetSummary = z.output<typeof datasetSummarySchema>

export const listDatasetsInput = z.object({ projectId: idField, ...pageFields })

/** Newest first. */
export async function listDatasets(
  actor: Actor,
  input: z.input<typeof listDatasetsInput>,
): Promise<Page<DatasetSummary>> {
  const { projectId, offset, limit } = parseInput(listDatasetsInput, input)
  await requireRole(actor, projectId, 'viewer')
  const where = { projectId, trial: false, ...shown, NOT: abandoned }
  const listed = (await db().dataset.findMany({ where, select: { id: true } })).map(({ id }) => id)
  const items = await db().$queryRaw<DatasetSummary[]>`
    SELECT d.id, d.name, d.lang, d.origin, d."createdAt", 0 AS sources, 0 AS outputs,
      ARRAY(SELECT name FROM "System" WHERE "datasetId" = d.id AND "hiddenFrom" > 0 ORDER BY id) AS systems
    FROM "Dataset" d WHERE d.id = ANY(${listed}::text[])
    ORDER BY d."createdAt" DESC, d.id OFFSET ${offset} LIMIT ${limit}`
  for (const item of items) {
    item.sources = await countSources(item.id)
    item.outputs = await countOutputs(item.id)
    item.hasReferences = await hasReferences(db(), item.id)
  }
  return { items, total: listed.length, offset, limit }
}
