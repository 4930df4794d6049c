import { type Command, Option } from 'commander'
import type { LayoutOptions } from '@/lib/formats/sheet'
import { type SheetMeaning } from '@/lib/formats/sheet'
import { commaList } from './options'

/** What the options below give an action. */
export interface LayoutFlags {
  header?: boolean
  systems?: string[]
  sheet?: string
  sheets?: SheetMeaning
}

/** Adds the options that say how a table is laid out. `meanings` is what sheets can stand for, if there are systems. */
export function addLayoutOptions(command: Command, meanings?: readonly SheetMeaning[]): Command {
  command
    .option('--no-header', 'the first row is data; choose the columns by position, with --column ROLE=#N')
    .option('--sheet <name>', 'the one sheet of a workbook to read')
  if (!meanings) return command
  return command
    .option('--systems <a,b>', 'the columns, or the sheets of a workbook, that each hold one system', commaList)
    .addOption(new Option('--sheets <meaning>', 'what the sheets of a workbook stand for').choices(meanings))
}

export const layoutOf = ({ header, systems, sheet, sheets }: LayoutFlags): LayoutOptions => ({
  noHeader: header === false,
  systems,
  sheet,
  sheets,
})
