import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { tableFile, tableFormats, type ExportFile } from '../formats/write-table'
import type { Actor } from '../projects/actor'
import { goldTable, goldTables } from '../reports/gold-labels'
import { openStudy, studyInput } from '../studies/open-study'

export const exportGoldLabelsInput = studyInput.extend({
  table: z.enum(goldTables).default('gold-labels').describe('`decisions` has every revision of every decision.'),
  format: z.enum(tableFormats).default('csv'),
})

/** Every question's final answer as a file, with adjudicators under their pseudonyms. */
export async function exportGoldLabels(
  actor: Actor,
  input: z.input<typeof exportGoldLabelsInput>,
): Promise<ExportFile> {
  const { table, format, ...key } = parseInput(exportGoldLabelsInput, input)
  const { headers, rows, simulated } = await goldTable(await openStudy(actor, key, 'viewer'), table)
  return tableFile(simulated ? `simulated-${table}` : table, format, headers, rows)
}
