import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { referenceColumns } from '../formats/references'
import type { Cell } from '../formats/write-csv'
import { type ExportFile, tableFile, tableFormats } from '../formats/write-table'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { countReferences } from './count-references'
import { type Columns, datasetColumns } from './dataset-columns'
import { datasetMetrics } from './dataset-metrics'
import { datasetInput, findDataset } from './find-dataset'
import { getDataset } from './get-dataset'
import { isBuiltIn, pairHeaders } from './own-score-name'
import { pairCondition, pairFilterFields } from './pair-filter'
import { pairRows } from './pair-rows'
import { readSources } from './read-sources'
import { findOutputIds } from './scan-outputs'

const format = z.enum(tableFormats).default('csv')
const PAGE = 200

export const exportPairsInput = datasetInput.extend({ ...pairFilterFields, format })

/** The pairs that pass a filter, with their scores, as a file that can be imported again. */
export async function exportPairs(actor: Actor, input: z.input<typeof exportPairsInput>): Promise<ExportFile> {
  const { projectId, datasetId, format, ...filter } = parseInput(exportPairsInput, input)
  await requireRole(actor, projectId, 'viewer')
  const { name, columnNames } = await findDataset({ projectId, datasetId })
  const metrics = await datasetMetrics(datasetId)
  const condition = pairCondition(filter, metrics, columnNames)
  const scoreHeaders = metrics.map((metric) => metric.name)
  const extra = await extraFields(datasetId, columnNames, [...pairHeaders, ...scoreHeaders])

  async function* rows(): AsyncGenerator<Cell[]> {
    const ids = await findOutputIds({ datasetId, item: filter.item }, condition)
    for (let start = 0; start < ids.length; start += PAGE) {
      for (const pair of await pairRows(ids.slice(start, start + PAGE), metrics)) {
        const { item, system, source, output, flag, scores } = pair
        yield [
          item,
          system,
          source,
          output,
          flag,
          ...extra.cells(pair),
          ...scoreHeaders.map((metric) => scores[metric]),
        ]
      }
    }
  }
  return tableFile(name, format, [...pairHeaders, ...extra.headers, ...scoreHeaders], rows())
}

/** The references and extra columns of an export. `taken` are its other headers. */
async function extraFields(datasetId: string, names: string[], taken: string[]) {
  const { most } = await countReferences(datasetId)
  const references = Array.from({ length: most }, (_, at) => `reference${at > 0 ? at + 1 : ''}`)
  // An import takes this prefix off again, and does not mistake such a column for a reference or one of our scores.
  const needsPrefix = (name: string) =>
    taken.includes(name) || isBuiltIn(name) || referenceColumns([name], [], {}, [['some prose']]).length > 0
  return {
    headers: [...references, ...names.map((name) => (needsPrefix(name) ? `columns.${name}` : name))],
    cells: (row: { references: string[]; columns: Columns }): Cell[] => [
      ...references.map((_, at) => row.references[at]),
      ...names.map((name) => (Object.hasOwn(row.columns, name) ? row.columns[name] : undefined)),
    ],
  }
}

export const exportSourcesInput = datasetInput.extend({ format: z.enum([...tableFormats, 'txt']).default('csv') })

/** The sources. As `txt` they are one a line, for a system that runs elsewhere and returns line-aligned outputs. */
export async function exportSources(actor: Actor, input: z.input<typeof exportSourcesInput>): Promise<ExportFile> {
  const { projectId, datasetId, format } = parseInput(exportSourcesInput, input)
  await requireRole(actor, projectId, 'viewer')
  const name = `${(await findDataset({ projectId, datasetId })).name} sources`
  async function* lines() {
    for await (const { text } of readSources(datasetId)) yield `${text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ')}\n`
  }
  if (format === 'txt') return { name: `${name}.txt`, type: 'text/plain; charset=utf-8', body: lines() }
  const ofSources = (await datasetColumns(datasetId)).filter(({ of }) => of === 'source').map((column) => column.name)
  const extra = await extraFields(datasetId, ofSources, ['id', 'text'])
  async function* rows() {
    for await (const source of readSources(datasetId)) yield [source.item, source.text, ...extra.cells(source)]
  }
  return tableFile(name, format, ['id', 'text', ...extra.headers], rows())
}

export const exportSystemsInput = datasetInput.extend({ format })

/** A row per system and metric, each with the signatures that a paper cites. */
export async function exportSystems(actor: Actor, input: z.input<typeof exportSystemsInput>): Promise<ExportFile> {
  const { format, ...where } = parseInput(exportSystemsInput, input)
  const { name, systems, metrics } = await getDataset(actor, where)
  const rows = systems.flatMap((system) =>
    metrics.map((metric) => {
      const score = system.scores[metric.name]
      return [system.name, metric.name, score?.value, score?.n ?? 0, metric.signature, system.signature]
    }),
  )
  return tableFile(
    `${name} scores`,
    format,
    ['system', 'metric', 'score', 'n', 'metric_signature', 'system_signature'],
    rows,
  )
}
