import { LRUCache } from 'lru-cache'
import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { comparisonOptions, systemComparisonSchema } from '../analysis/automatic/system-comparison'
import { datasetVersion } from '../corpora/dataset-version'
import { datasetInput, findDataset } from '../corpora/find-dataset'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { mediaTypes } from '../reports/export-names'
import { tableLayout } from '../reports/lay-out-table'
import { scoreFileNames, writeScoreFile } from '../reports/write-score-tables'
import { singleton } from '../singleton'
import type { ExportedFile } from './export-results'
import { ask } from './process/ask'

export const datasetTableInput = datasetInput.extend(comparisonOptions.shape)

export const datasetTableSchema = systemComparisonSchema.extend({
  unscored: z.array(z.string()).describe('The metrics that `source` lacks until `POST …/score-sources` has run.'),
})
export type DatasetTable = z.output<typeof datasetTableSchema>

const tables = singleton('data set tables', () => new LRUCache<string, DatasetTable>({ max: 30 }))

/** A data set's systems by their automatic scores, with intervals, and with tests against a baseline if one is named. */
export async function getDatasetTable(actor: Actor, input: z.input<typeof datasetTableInput>): Promise<DatasetTable> {
  const { projectId, datasetId, ...options } = parseInput(datasetTableInput, input)
  await requireRole(actor, projectId, 'viewer')
  await findDataset({ projectId, datasetId })
  const version = await datasetVersion(datasetId)
  const key = JSON.stringify([version, options.baseline, options.resamples])
  const table = tables.get(key) ?? (await ask(datasetId, 'compareDataset', datasetId, version, options))
  tables.set(key, table)
  return table
}

export const exportDatasetTableInput = datasetTableInput.extend({
  file: z.enum(scoreFileNames).default('scores.csv').describe('`baseline.*` lists the tests against the baseline.'),
  ...tableLayout.shape,
  intervals: z.boolean().default(false).describe('Adds the 95% intervals.'),
})

export async function exportDatasetTable(
  actor: Actor,
  input: z.input<typeof exportDatasetTableInput>,
): Promise<ExportedFile> {
  const { projectId, datasetId, baseline, resamples, file, ...layout } = parseInput(exportDatasetTableInput, input)
  const table = await getDatasetTable(actor, { projectId, datasetId, baseline, resamples })
  const { name } = await findDataset({ projectId, datasetId })
  return { name: `${name} ${file}`, type: mediaTypes[file.split('.')[1]], body: writeScoreFile(file, table, layout) }
}
