import type { z } from 'zod'
import { type Page, pageFields } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db } from '../db/client'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { datasetInput, findDataset } from './find-dataset'
import type { SourceText } from './read-sources'

export const listSourcesInput = datasetInput.extend(pageFields)

export async function listSources(actor: Actor, input: z.input<typeof listSourcesInput>): Promise<Page<SourceText>> {
  const { projectId, datasetId, offset, limit } = parseInput(listSourcesInput, input)
  await requireRole(actor, projectId, 'viewer')
  await findDataset({ projectId, datasetId })
  const rows = await db().source.findMany({
    where: { datasetId },
    select: { id: true, item: true, detail: true, text: { select: { body: true } } },
    orderBy: { id: 'asc' },
    skip: offset,
    take: limit,
  })
  const items = rows.map(({ text, ...source }) => ({ ...source, text: text.body }))
  return { items, total: await db().source.count({ where: { datasetId } }), offset, limit }
}
