import { ParaPanelError } from '@/core/error'
import { guessHeader, HEADER_ROWS, headersOf, recordsBelow } from './grid'
import { limits } from './limits'
import { errorIn, quoted } from './place'
import type { Sheet, SheetContext } from './sheet'
import { openWorkbook, type OpenPart, type SparseRow, type Worksheet } from './workbook'

/** The first worksheet that has the required columns, or else the first that has anything. */
export async function readXlsx(openPart: OpenPart, context: SheetContext): Promise<Sheet> {
  const { file, roles, warn } = context
  const unreadable = (error: Error): never => {
    if (error instanceof ParaPanelError) throw error
    throw errorIn(file, `the workbook cannot be read (${quoted(error.message)}). Save it again, or as CSV.`)
  }
  const worksheets = await openWorkbook(openPart).catch(unreadable)
  if (worksheets.length > limits.sheets) {
    throw errorIn(file, `the workbook has more than ${limits.sheets.toLocaleString('en')} sheets.`, 'too-large')
  }
  const candidates = []
  for (const worksheet of worksheets) {
    const top = await topRows(worksheet).catch(unreadable)
    const { index, sufficient } = guessHeader(
      top.map(({ cells }) => [...cells.values()]),
      roles,
    )
    if (top.length > 0) candidates.push({ worksheet, sufficient, header: top[index] })
  }
  const chosen = candidates.find(({ sufficient }) => sufficient) ?? candidates[0]
  if (!chosen) throw errorIn(file, 'the workbook is empty.')
  const { worksheet } = chosen
  if (candidates.length > 1) warn(`${file} has ${candidates.length} sheets. Only ${quoted(worksheet.name)} was read.`)

  const lastColumn = [...chosen.header.cells.keys()].reduce((last, column) => Math.max(last, column))
  const header = filledOut(chosen.header, lastColumn + 1)
  const headers = headersOf(file, header)
  async function* rows() {
    try {
      // Cells to the right of the header belong to no column.
      for await (const row of worksheet.rows()) yield filledOut(row, headers.length)
    } catch (error) {
      unreadable(error as Error)
    }
  }
  return {
    format: 'xlsx',
    headers,
    records: recordsBelow(rows(), { ...header, names: headers, ragged: true }, context),
  }
}

async function topRows(worksheet: Worksheet): Promise<SparseRow[]> {
  const top: SparseRow[] = []
  for await (const row of worksheet.rows()) {
    if ([...row.cells.values()].some((cell) => cell.trim()) && top.push(row) === 2 * HEADER_ROWS) break
  }
  return top
}

function filledOut({ line, cells }: SparseRow, width: number): { line: number; cells: string[] } {
  const all = Array<string>(width).fill('')
  for (const [column, text] of cells) if (column < width) all[column] = text
  return { line, cells: all }
}
