import { ParaPanelError } from '@/core/error'
import type { SystemComparison } from '../analysis/automatic/system-comparison'
import { tableFormats, type TableFormat } from './export-names'
import { layOutTable, type TableLayout } from './lay-out-table'
import { baselineTestsTable, scoresTable, signaturesTable } from './score-tables'
import { writeTables } from './write-tables'

/** The files that a comparison of systems can be saved as. `baseline` holds the tests behind the stars of `scores`. */
export const scoreFileNames = (['scores', 'baseline'] as const).flatMap((table) =>
  tableFormats.map((format) => `${table}.${format}` as const),
)

/** A layout that names a row or a column wrongly throws here, before anything is written. */
export function writeScoreFile(
  name: (typeof scoreFileNames)[number],
  comparison: SystemComparison,
  layout: TableLayout,
): AsyncGenerator<string | Uint8Array> {
  const [table, format] = name.split('.') as [string, TableFormat]
  const shown = layOutTable(scoresTable(comparison), layout)
  if (table === 'scores')
    return writeTables([shown, ...(format === 'csv' ? [] : [signaturesTable(comparison, shown)])], format, [])
  if (comparison.baseline === undefined) throw new ParaPanelError('invalid', 'The table of tests needs a baseline.')
  return writeTables([baselineTestsTable(comparison, shown)], format, [])
}
