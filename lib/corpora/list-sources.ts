import type { z } from 'zod'
import { type Page, pageFields } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { datasetInput, findDataset } from './find-dataset'
import { pageOfSources, type SourceText } from './read-sources'
import { countSources } from './shown'

export const listSourcesInput = datasetInput.extend(pageFields)

export async function listSources(actor: Actor, input: z.input<typeof listSourcesInput>): Promise<Page<SourceText>> {
  const { projectId, datasetId, offset, limit } = parseInput(listSourcesInput, input)
  await requireRole(actor, projectId, 'viewer')
  await findDataset({ projectId, datasetId })
  return {
    items: await pageOfSources(datasetId, { offset, limit }),
    total: await countSources(datasetId),
    offset,
    limit,
  }
}
