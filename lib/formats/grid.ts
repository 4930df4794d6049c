import { limits } from './limits'
import { errorAt } from './place'
import { plainName, type Roles } from './roles'
import type { SheetContext, SheetRecord } from './sheet'

/** A row of a CSV file or a worksheet, before it is known which one is the header. */
export type GridRow = { line: number; cells: string[] } | { line: number; broken: string }

export interface HeaderGuess {
  /** The header's position among the rows. */
  index: number
  /** How many roles its cells name. */
  known: number
  /** Whether they name all that are required. */
  sufficient: boolean
}

/** How far down a header is looked for. */
export const HEADER_ROWS = 50

const filled = (cells: string[]) => cells.filter((cell) => cell.trim()).length

/** The first row that names the most roles or, where none names any, the first that is about as full as the rest. */
export function guessHeader(rows: string[][], roles: Roles): HeaderGuess {
  const specs = Object.entries(roles).map(([role, { names = [], required }]) => ({
    required,
    names: new Set([role, ...names.flat()].map(plainName)),
  }))
  const guesses = rows.slice(0, HEADER_ROWS).map((cells, index) => {
    const names = cells.filter((cell) => cell.length < 200 && cell.trim()).map((cell) => plainName(cell))
    const found = specs.filter((spec) => names.some((name) => spec.names.has(name)))
    const sufficient = found.length > 0 && specs.every((spec) => !spec.required || found.includes(spec))
    return { index, known: found.length, sufficient }
  })
  const best = guesses.toSorted((a, b) => Number(b.sufficient) - Number(a.sufficient) || b.known - a.known)[0]
  if (best && (best.sufficient || best.known > 1)) return best

  const widths = rows.map(filled).filter(Boolean)
  const usual = widths.toSorted((a, b) => a - b)[Math.floor(widths.length / 2)]
  // An index column, as pandas and R write it, has no header.
  const enough = usual > 2 ? usual - 1 : usual
  return guesses.find(({ index }) => filled(rows[index]) >= enough) ?? { index: 0, known: 0, sufficient: false }
}

/** Stands in for the header of a table that has none. */
export const numberedHeader = (width: number): { line: number; cells: string[] } => ({
  line: 0,
  cells: Array.from({ length: width }, (_, at) => `column ${at + 1}`),
})

/** Names the columns that have no header by their position, and leaves out those at the end. */
export function headersOf(file: string, row: { line: number; cells: string[] }): string[] {
  const names = row.cells.map((cell) => cell.trim().normalize())
  names.length = names.findLastIndex(Boolean) + 1
  if (names.length > limits.columns) {
    throw errorAt({ file, line: row.line }, `there are more than ${limits.columns} columns.`, 'too-large')
  }
  // MTurk ends its header with two columns for the requester to fill in, and gives the rows no cells for them.
  if (names.includes('AssignmentId') && names.slice(-2).join() === 'Approve,Reject') names.length -= 2
  return names.map((name, at) => name || `column ${at + 1}`)
}

/** The rows below the header as records. `ragged` accepts rows of any length, as worksheets have them. */
export async function* recordsBelow(
  rows: AsyncIterable<GridRow> | Iterable<GridRow>,
  header: { line: number; cells: string[]; names: string[]; ragged?: boolean },
  { file, warn }: SheetContext,
): AsyncGenerator<SheetRecord> {
  const { names: headers } = header
  let skippedTitle = false
  for await (const row of rows) {
    const { line } = row
    if (line === header.line) {
      if (skippedTitle) warn(`${file}: the header is on line ${line}, and what stands above it was left out.`)
    } else if ('broken' in row) {
      yield row
    } else if (!row.cells.some((cell) => cell.trim()) || (row.cells.length === 1 && /^```\s*$/.test(row.cells[0]))) {
      continue
    } else if (line < header.line || (line === 1 && /^sep=.?$/i.test(row.cells[0]))) {
      skippedTitle ||= !/^(sep=|```)/i.test(row.cells[0])
    } else if (headers.length > 1 && headers.every((name, at) => name === row.cells[at]?.replace('\ufeff', ''))) {
      warn(`${file}, line ${line}: the header is repeated, as when files are joined. The repeat was left out.`)
    } else if (header.ragged || fits(row.cells, headers.length, header.cells.length)) {
      yield { line, headers, cells: headers.map((_, at) => row.cells[at] ?? '') }
    } else {
      const hint = row.cells.length > headers.length ? ' A text that holds the separator needs quotes around it.' : ''
      const found = `${row.cells.length} ${row.cells.length === 1 ? 'cell' : 'cells'}`
      yield {
        line,
        broken: `the row has ${found}, but ${header.line > 0 ? 'the header has' : 'most rows have'} ${headers.length}.${hint}`,
      }
    }
  }
}

const fits = (cells: string[], named: number, written: number) =>
  cells.length >= named && filled(cells.slice(written)) === 0
