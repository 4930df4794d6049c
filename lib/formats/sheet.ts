import type { Roles } from './roles'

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
}

export interface SheetContext {
  file: string
  /** Known column names tell the header from a title above it. */
  roles: Roles
  warn(message: string): void
}
