import readWorkbook from 'read-excel-file/node'
import { guessHeader, headersOf, recordsBelow } from './grid'
import { errorIn, quoted } from './place'
import type { Sheet, SheetContext } from './sheet'

/** The first worksheet that has the required columns, or else the first that has anything. */
export async function readXlsx(workbook: Buffer, context: SheetContext): Promise<Sheet> {
  const { file, roles, warn } = context
  const worksheets = await readWorkbook(workbook, { trim: false, parseNumber: numberAsText }).catch((error: Error) => {
    throw errorIn(file, `the workbook cannot be read (${error.message}). Save it again, or as CSV.`)
  })
  const candidates = worksheets
    .map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(cellAsText)) }))
    .filter(({ rows }) => rows.some((cells) => cells.some((cell) => cell.trim())))
    .map((sheet) => ({ ...sheet, header: guessHeader(sheet.rows.slice(0, 100), roles) }))
  const chosen = candidates.find(({ header }) => header.sufficient) ?? candidates[0]
  if (!chosen) throw errorIn(file, 'the workbook is empty.')
  if (candidates.length > 1) warn(`${file} has ${candidates.length} sheets. Only ${quoted(chosen.name)} was read.`)

  const rows = chosen.rows.map((cells, at) => ({ line: at + 1, cells }))
  const header = rows[chosen.header.index]
  const headers = headersOf(file, header)
  return { format: 'xlsx', headers, records: recordsBelow(rows, { ...header, names: headers, ragged: true }, context) }
}

/** Whole numbers keep every digit. Others lose the noise that Excel stores, as in 0.10000000000000001. */
const numberAsText = (stored: string) => (/^-?\d+$/.test(stored) ? stored : String(Number(stored)))

function cellAsText(cell: unknown): string {
  if (cell instanceof Date) return Number.isNaN(cell.getTime()) ? '' : cell.toISOString().replace('T00:00:00.000Z', '')
  return String(cell ?? '').replace(/\r\n?/g, '\n')
}
