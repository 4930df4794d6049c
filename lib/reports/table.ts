import type { Estimate, Interval } from '../stats/estimate'
import { fixed, interval, pValue } from '../stats/format'

export interface Figure {
  value: number
  digits: number
  ci?: Interval | null
  /** The best of its column. In a column that says which is `best`, only figures that set this compete. */
  bold?: boolean
  /** Rank groups. */
  letters?: string
  /** A p-value, which is never rounded to 0. */
  isProbability?: boolean
}

/** A string is text, whatever it looks like. Null is a value that does not exist. */
export type Cell = string | Figure | null

export interface Column {
  header: string
  /** What a user types to choose it, if not the header. */
  name?: string
  /** It holds whole texts, which must wrap. */
  prose?: boolean
  /** Its cells are the names by which rows are chosen. If no column says so, they are those of the first. */
  namesRows?: boolean
  /** It is left out unless it is chosen. */
  optional?: boolean
  /** Lets the bold type move on when the best row is left out. */
  best?: 'highest' | 'lowest'
}

/** One table, from which LaTeX, Markdown, HTML, CSV, xlsx and the terminal's output are all written. */
export interface Table {
  title: string
  /** How to read it. */
  caption: string
  /** The stretches of the caption that go when the intervals or the letters are left out. */
  explains?: { intervals?: string; letters?: string }
  columns: Column[]
  rows: Cell[][]
  /** Rows below a rule. */
  footer?: Cell[][]
}

export const whole = (value: number): Figure => ({ value, digits: 0 })

export const figure = (value: number | null | undefined, digits = 2): Cell =>
  value === null || value === undefined || Number.isNaN(value) ? null : { value, digits }

export const probability = (value: number): Figure => ({ value, digits: 3, isProbability: true })

export const estimated = (result: Estimate, digits = 3): Cell =>
  result.value === null ? `undefined: ${result.reason}` : { value: result.value, ci: result.ci, digits }

export const headed = (...headers: string[]): Table['columns'] => headers.map((header) => ({ header }))

export const namingRows = (header: string): Column => ({ header, namesRows: true })

/** The usual stretch of a caption that `explains` the intervals. */
export const WITH_INTERVALS = ', with 95% intervals over sources'

export const allRows = ({ rows, footer = [] }: Table): Cell[][] => [...rows, ...footer]

export const isFigure = (cell: Cell): cell is Figure => cell !== null && typeof cell === 'object'

export const isNumeric = (table: Table, column: number): boolean => allRows(table).some((row) => isFigure(row[column]))

/** How a format writes each part of a cell. */
export interface CellStyle {
  text(text: string): string
  bold(number: string): string
  aside(interval: string): string
  letters(letters: string): string
}

export const plainStyle: CellStyle = {
  text: (text) => text,
  bold: (number) => number,
  aside: (interval) => interval,
  letters: (letters) => ` ${letters}`,
}

export function writeCell(cell: Cell, style: CellStyle): string {
  if (!isFigure(cell)) return style.text(cell ?? '–')
  if (cell.isProbability) return style.text(pValue(cell.value))
  const number = fixed(cell.value, cell.digits)
  const letters = cell.letters ? style.letters(cell.letters) : ''
  return (
    (cell.bold ? style.bold(number) : number) +
    letters +
    (cell.ci ? ` ${style.aside(interval(cell.ci, cell.digits))}` : '')
  )
}
