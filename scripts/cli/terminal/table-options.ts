import type { Command } from 'commander'
import { parseInput } from '@/core/parse-input'
import { tableLayout, type TableLayout } from '@/lib/reports/lay-out-table'
import { commaList } from './options'

export interface LayoutFlags {
  tableRows?: string[]
  tableColumns?: string[]
  intervals?: boolean
  letters?: boolean
}

export const addLayoutFlags = (command: Command): Command =>
  command
    .option('--table-rows <a,b>', 'the rows of that table to keep, in this order', commaList)
    .option('--table-columns <a,b>', 'the columns of that table to keep, in this order', commaList)
    .option('--no-intervals', 'leave the intervals out of tables')
    .option('--no-letters', 'leave the letters of significance out of tables')

export const layoutOf = ({ tableRows, tableColumns, intervals, letters }: LayoutFlags): TableLayout =>
  parseInput(tableLayout, { rows: tableRows, columns: tableColumns, intervals, letters })
