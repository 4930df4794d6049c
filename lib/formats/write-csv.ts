import { stringify } from 'csv-stringify/sync'
import { guardFormula } from './formula-guard'

/** A number is written as a number, and nothing as an empty cell. A string is text, whatever it looks like. */
export type Cell = string | number | boolean | Date | null | undefined

function cellAsText(cell: Cell): string {
  if (cell instanceof Date) return cell.toISOString()
  return typeof cell === 'string' ? guardFormula(cell) : String(cell ?? '')
}

// Quoting every usual separator keeps a cell whole in a spreadsheet that expects another one.
const lines = (rows: Cell[][]) =>
  stringify(
    rows.map((row) => row.map(cellAsText)),
    { record_delimiter: '\r\n', quoted_match: /[;\t|\r\n]|^\s/ },
  )

/**
 * CSV that a spreadsheet opens as text and that our readers read back unchanged. It begins with a byte-order mark,
 * without which Excel takes UTF-8 for Windows-1252.
 */
export function toCsv(headers: string[], rows: Cell[][]): string {
  return `\ufeff${lines([headers, ...rows])}`
}

/** The same in pieces, for exports of any size. */
export async function* streamCsv(
  headers: string[],
  rows: AsyncIterable<Cell[]> | Iterable<Cell[]>,
): AsyncGenerator<string> {
  yield toCsv(headers, [])
  const waiting: Cell[][] = []
  for await (const row of rows) if (waiting.push(row) === 500) yield lines(waiting.splice(0))
  if (waiting.length > 0) yield lines(waiting)
}
