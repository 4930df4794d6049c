import type { Cell as SheetCell } from '../formats/write-csv'
import type { Worksheet } from '../formats/write-xlsx'
import { allRows, isFigure, type Cell, type Table } from './table'

/** A table for a spreadsheet: numbers unrounded, and the ends of an interval in columns of their own. */
export function toSheet(table: Table): Worksheet {
  const rows = allRows(table)
  const parts = table.columns.flatMap(({ header }, column) => {
    const part = (suffix: string, read: (cell: Cell) => SheetCell) => ({
      header: header + suffix,
      read: (row: Cell[]) => read(row[column]),
    })
    const extras = [
      part(' low', (cell) => (isFigure(cell) ? cell.ci?.[0] : undefined)),
      part(' high', (cell) => (isFigure(cell) ? cell.ci?.[1] : undefined)),
      part(' groups', (cell) => (isFigure(cell) ? cell.letters : undefined)),
    ]
    const used = extras.filter(({ read }) => rows.some((row) => read(row) !== undefined))
    return [part('', (cell) => (isFigure(cell) ? cell.value : cell)), ...used]
  })
  return {
    name: table.title,
    headers: parts.map(({ header }) => header),
    rows: rows.map((row) => parts.map(({ read }) => read(row))),
  }
}
