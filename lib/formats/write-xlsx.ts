import writeWorkbook, { type Cell as WorkbookCell } from 'write-excel-file/node'
import { ParaPanelError } from '@/core/error'
import type { Cell } from './write-csv'

export interface Worksheet {
  name: string
  headers: string[]
  rows: Cell[][]
}

/** Excel's own limits. It calls a workbook beyond them damaged. */
const MAX_ROWS = 1_048_575
const MAX_CHARACTERS = 32_767

/** A workbook in which every string is a text cell, so that none is run as a formula. */
export async function toXlsx(worksheets: Worksheet[]): Promise<Buffer> {
  const taken = new Set<string>()
  const sheets = worksheets.map(({ name, headers, rows }, index) => {
    if (rows.length > MAX_ROWS) throw tooLarge(`${MAX_ROWS.toLocaleString('en')} rows in a sheet`)
    const allowed =
      name
        .replace(/[\\/?*:[\]']/g, ' ')
        .slice(0, 26)
        .toWellFormed()
        .trim() || 'Sheet'
    const sheet = taken.has(allowed.toLowerCase()) ? `${allowed} ${index + 1}` : allowed
    taken.add(sheet.toLowerCase())
    const widthOf = (at: number) => Math.max(...rows.slice(0, 100).map((row) => String(row[at] ?? '').length), 0)
    return {
      sheet,
      stickyRowsCount: 1,
      columns: headers.map((header, at) => ({ width: Math.min(60, Math.max(header.length, widthOf(at)) + 2) })),
      data: [
        headers.map((value): WorkbookCell => ({ type: String, value: escaped(value), fontWeight: 'bold' })),
        ...rows.map((row) => row.map(workbookCell)),
      ],
    }
  })
  return writeWorkbook(sheets).toBuffer()
}

function workbookCell(cell: Cell): WorkbookCell {
  if (cell === null || cell === undefined || cell === '') return null
  if (typeof cell === 'number' && Number.isFinite(cell)) return { type: Number, value: cell }
  if (typeof cell === 'boolean') return { type: Boolean, value: cell }
  const value = cell instanceof Date ? cell.toISOString() : String(cell)
  if (value.length > MAX_CHARACTERS) throw tooLarge(`${MAX_CHARACTERS.toLocaleString('en')} characters in a cell`)
  return { type: String, value: escaped(value) }
}

/** A workbook spells control characters as `_x001B_`, so a text that looks like that needs escaping too. */
function escaped(text: string): string {
  // The library keeps its strings in a plain object, where it finds "constructor" before it has been added.
  const risky = text in {} ? /^./ : /_(?=x[\da-f]{4}_)|(?![\t\n])\p{Cc}/giu
  return text.replace(risky, (char) => `_x${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`)
}

const tooLarge = (limit: string) => new ParaPanelError('too-large', `xlsx holds at most ${limit}. Export CSV instead.`)
