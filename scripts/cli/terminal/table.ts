import { fixed } from '@/lib/stats/format'

export type Cell = string | number | null | undefined

export interface Column<Row> {
  header: string
  value(row: Row): Cell
  /** Decimal places for numbers. A column that has them is aligned to the right. */
  digits?: number
  /** Longer texts are cut with an ellipsis. */
  maxWidth?: number
}

/** A user's text on one line, without control characters that a terminal would obey. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e]+/gu, ' ')

function formatCell<Row>(row: Row, { value, digits = 0, maxWidth = Infinity }: Column<Row>): string {
  const cell = value(row)
  if (cell === null || cell === undefined) return '–'
  if (typeof cell === 'number') return fixed(cell, digits)
  const characters = [...printable(cell)]
  return characters.length > maxWidth ? `${characters.slice(0, maxWidth - 1).join('')}…` : characters.join('')
}

/** A plain table with a rule under its header. A missing value is a dash. */
export function formatTable<Row>(rows: Row[], columns: Column<Row>[]): string {
  const laidOut = columns.map((column) => {
    const cells = [printable(column.header), ...rows.map((row) => formatCell(row, column))]
    const width = cells.reduce((widest, cell) => Math.max(widest, cell.length), 0)
    const right = column.digits !== undefined || rows.some((row) => typeof column.value(row) === 'number')
    return cells.map((cell) => (right ? cell.padStart(width) : cell.padEnd(width))).toSpliced(1, 0, '─'.repeat(width))
  })
  const lines = laidOut[0].map((_, line) => laidOut.map((cells) => cells[line]).join('  '))
  return lines.map((line) => line.trimEnd()).join('\n')
}

export const percent = (share: number): string => `${fixed(100 * share, 1)}%`
