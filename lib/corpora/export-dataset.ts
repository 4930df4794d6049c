import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import type { Cell } from '../formats/write-csv'
import { type ExportFile, tableFile, tableFormats } from '../formats/write-table'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { datasetMetrics } from './dataset-metrics'
import { datasetInput, findDataset, isMined } from './find-dataset'
import { getDataset } from './get-dataset'
import { minedSystem } from './mined-system'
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
  const { name } = await findDataset({ projectId, datasetId })
  const metrics = await datasetMetrics(datasetId)
  const condition = pairCondition(filter, metrics)
  const mined = (await isMined(datasetId)) || (await minedSystem(datasetId)) !== null

  async function* rows(): AsyncGenerator<Cell[]> {
    const ids = await findOutputIds({ datasetId, item: filter.item }, condition)
    for (let start = 0; start < ids.length; start += PAGE) {
      const pairs = await pairRows(ids.slice(start, start + PAGE), metrics)
      for (const { item, system, source, output, flag, scores, detail } of pairs) {
        const articles = mined ? [detail?.sourceArticle, detail?.outputArticle] : []
        yield [item, system, source, output, flag, ...articles, ...metrics.map((metric) => scores[metric.name])]
      }
    }
  }
  const headers = [
    'item',
    'system',
    'source',
    'output',
    'flag',
    ...(mined ? ['source_article', 'output_article'] : []),
    ...metrics.map((metric) => metric.name),
  ]
  return tableFile(name, format, headers, rows())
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
  async function* rows() {
    for await (const { item, text } of readSources(datasetId)) yield [item, text]
  }
  if (format === 'txt') return { name: `${name}.txt`, type: 'text/plain; charset=utf-8', body: lines() }
  return tableFile(name, format, ['id', 'text'], rows())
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
