import { InvalidArgumentError, Option } from 'commander'
import { ParaPanelError } from '@/core/error'
import { scaleResults, type Report } from '@/lib/analysis/report'
import type { Evaluation } from '@/lib/ratings/evaluation'
import { tableFormats, tableNames, type TableFormat, type TableName } from '@/lib/reports/export-names'
import type { TableLayout } from '@/lib/reports/lay-out-table'
import { resultsTables } from '@/lib/reports/results-tables'
import { print, write } from '../terminal/output'
import { tableText } from './report-text'

export interface WantedTable {
  name: TableName
  /** Without one, the table is shown for the eye. */
  format?: TableFormat
}

function wantedTable(text: string): WantedTable {
  const [, typedName, typedFormat] = /^([^.]*)(?:\.(.*))?$/s.exec(text)!
  const name = tableNames.find((each) => each === typedName)
  const format = tableFormats.find((each) => each === typedFormat)
  if (name && format === typedFormat) return { name, format }
  throw new InvalidArgumentError(
    `Give one of ${tableNames.join(', ')}, alone or ending in .${tableFormats.join(', .')}.`,
  )
}

export const tableOption = (): Option =>
  new Option('--table <name[.format]>', `print just one table, as in human or human.tex: ${tableNames.join(', ')}`)
    .argParser(wantedTable)
    .conflicts(['json', 'all'])

/** Refuses, before the slow work, what could not be printed. */
export function checkTable(wanted: WantedTable | undefined, { rows, columns }: TableLayout): void {
  if (!wanted && (rows || columns)) {
    throw new ParaPanelError('invalid', 'Say which table these rows or columns belong to, as in --table human.')
  }
  if (wanted?.format === 'xlsx' && process.stdout.isTTY) {
    throw new ParaPanelError('invalid', `A workbook cannot be shown here. Add > ${wanted.name}.xlsx to save it.`)
  }
}

export async function printTable(
  { name, format }: WantedTable,
  evaluation: Evaluation,
  report: Report,
  layout: TableLayout,
): Promise<void> {
  if (name === 'slices' && !report.slices) throw new ParaPanelError('invalid', 'That table needs --by COLUMN.')
  if (name === 'judges' && report.criteria.every(({ judges }) => !judges)) {
    throw new ParaPanelError('invalid', 'That table needs --judge, with columns of --scores.')
  }
  const tables = resultsTables(name, format ?? 'md', evaluation, scaleResults(report), layout)
  if (!format) return print(tables.map(tableText).join('\n\n\n'))
  const { writeTables } = await import('@/lib/reports/write-tables')
  const notices = report.notices.map(({ text }) => text)
  for await (const piece of writeTables(tables, format, notices)) await write(piece)
}
