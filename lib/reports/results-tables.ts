import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import type { ScaleResults } from '../analysis/report'
import type { Evaluation } from '../ratings/evaluation'
import { plural } from '../stats/format'
import { agreementGrid, agreementTable, ratersTable } from './agreement-tables'
import type { TableFormat, TableName } from './export-names'
import { judgeBiasTable, judgesTable } from './judge-tables'
import { withKindTables } from './kinds/list'
import { layOutTables, tableLayout } from './lay-out-table'
import { correlationsTable, metricTestsTable, replacementTable } from './metric-tables'
import { pairsTable } from './pairs-table'
import { sliceTables } from './slice-tables'
import { automaticTable, humanTable, testsTable, withExcludedTables } from './system-tables'
import { headed, type Table } from './table'

export const tableRequest = tableLayout.extend({
  part: z.coerce
    .number()
    .int()
    .min(1)
    .max(10_000)
    .optional()
    .describe(
      'Only this table of a file that holds several, from 1. In every format, it then has its form for a paper.',
    ),
  pairs: z.coerce
    .number()
    .int()
    .min(1)
    .optional()
    .describe('Rows of the pairs table, unless `rows` names items. By default 10 in LaTeX and Markdown, else all.'),
})
export type TableRequest = z.output<typeof tableRequest>

/** How many pairs a table for a paper shows, unless asked otherwise. A spreadsheet has them all. */
const PAIRS_FOR_A_PAPER = 10

const NO_SLICES: Table = {
  title: 'Results by a column',
  caption: 'No column was chosen to break the results down by.',
  columns: headed('Value', 'System'),
  rows: [],
}

/** The tables of one file, with all their rows and columns. */
export function wholeTables(
  name: TableName,
  format: TableFormat,
  evaluation: Evaluation,
  report: ScaleResults,
  { part, pairs, rows }: TableRequest,
): Table[] {
  const forPaper = format === 'tex' || format === 'md' || part !== undefined
  const tables: Record<TableName, () => Table[]> = {
    human: () => [humanTable(report, report.criteria, !forPaper), ...withExcludedTables(report, !forPaper)],
    automatic: () => [automaticTable(report)],
    pairs: () => {
      const most = pairs ?? (forPaper && !rows ? PAIRS_FOR_A_PAPER : Infinity)
      return [pairsTable(evaluation, report, { most, items: rows, forPaper })]
    },
    agreement: () => [forPaper && !report.withExcluded ? agreementGrid(report) : agreementTable(report)],
    raters: () => [ratersTable(report)],
    tests: () => [testsTable(report)],
    correlations: () => [
      correlationsTable(report),
      ...(format === 'csv' && !forPaper ? [] : [metricTestsTable(report), replacementTable(report)]),
    ],
    slices: () => (report.slices?.length ? sliceTables(report) : [NO_SLICES]),
    judges: () => [judgesTable(report), ...[judgeBiasTable(report)].filter(({ rows }) => rows.length > 0)],
  }
  return withKindTables(name, report, tables[name]())
}

/** The tables of one file, as the user has laid them out. */
export function resultsTables(...input: Parameters<typeof wholeTables>): Table[] {
  const [name, , , , request] = input
  const tables = wholeTables(...input)
  const { part } = request
  if (part && part > tables.length) {
    throw new ParaPanelError(
      'invalid',
      `There is no part ${part}, since “${name}” holds ${plural(tables.length, 'table')}.`,
    )
  }
  return layOutTables(part ? [tables[part - 1]] : tables, request)
}
