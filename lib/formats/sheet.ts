import type { Remedy } from '@/core/error'
import type { Mapping, Roles } from './roles'

/** What the sheets of a workbook stand for. `together` reads them as one table, and `first` reads only one. */
export const sheetMeanings = ['systems', 'raters', 'criteria', 'together', 'first'] as const
export type SheetMeaning = (typeof sheetMeanings)[number]

/** One record as a format's reader finds it, or why it could not be read. */
export type SheetRecord =
  | {
      line: number
      /** The same array from record to record, until a JSON record brings a new key. */
      headers: string[]
      /** `undefined` where a JSON record lacks the key. */
      cells: (string | undefined)[]
    }
  | { line: number; broken: string }

/** The table in one plain file. */
export interface Sheet {
  /** In words, such as "CSV with semicolons". */
  format: string
  headers: string[]
  records: AsyncIterable<SheetRecord>
  /** How messages name it, where the file's name is not enough. */
  file?: string
  /** In words, such as "with a column for each of the systems…". */
  layout?: string
  /** The file's own headers, where `headers` has been rearranged. */
  asWritten?: string[]
  /** The sheets of its workbook that hold anything, and what they were taken for. */
  sheetNames?: string[]
  sheets?: SheetMeaning
  /** The columns that raters filled in, where a tool's export tells them from those that were uploaded to it. */
  answers?: string[]
  /** The columns that such a tool adds for its own use. */
  bookkeeping?: string[]
  /** The question behind each header, where a survey tool writes it below. */
  wording?: (string | undefined)[]
}

export interface LayoutOptions {
  /** The first row is data. The columns are then called "column 1", "column 2" and so on. */
  noHeader?: boolean
  /** The columns, or the sheets of a workbook, that each hold one system. */
  systems?: string[]
  /** The one sheet of a workbook to read. */
  sheet?: string
  sheets?: SheetMeaning
}

export interface SheetContext {
  file: string
  /** Known column names tell the header from a title above it. */
  roles: Roles
  options: LayoutOptions & { columns?: Mapping; trusted?: boolean }
  warn(message: string, remedy?: Remedy): void
}
