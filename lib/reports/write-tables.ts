import { streamCsv } from '../formats/write-csv'
import { toXlsx } from '../formats/write-xlsx'
import type { TableFormat } from './export-names'
import type { Table } from './table'
import { toLatex } from './to-latex'
import { toMarkdown } from './to-markdown'
import { toSheet } from './to-sheet'

/** One file of tables, in pieces, with the notices that a reader must not miss. */
export async function* writeTables(
  tables: Table[],
  format: TableFormat,
  notices: string[],
): AsyncGenerator<string | Uint8Array> {
  if (format === 'tex') return yield toLatex(tables, notices)
  if (format === 'md') return yield toMarkdown(tables, notices)
  const sheets = tables.map(toSheet)
  if (format === 'xlsx') {
    const notes = [...notices, ...tables.map(({ title, caption }) => `${title}. ${caption}`)]
    return yield await toXlsx([...sheets, { name: 'Notes', headers: ['Note'], rows: notes.map((note) => [note]) }])
  }
  // A CSV file has no place for remarks but a column. A second table follows the first, and says there what it is.
  const noted = notices.length > 0 || sheets.length > 1
  const headers = [...new Set(sheets.flatMap((sheet) => sheet.headers))]
  const rows = sheets.flatMap((sheet, index) => {
    const places = headers.map((header) => sheet.headers.indexOf(header))
    const note = [...(index > 0 ? [`${sheet.name}.`] : []), ...notices].join(' ')
    return sheet.rows.map((row) => [
      ...(sheets.length > 1 ? places.map((place) => row[place]) : row),
      ...(noted ? [note] : []),
    ])
  })
  yield* streamCsv([...(sheets.length > 1 ? headers : sheets[0].headers), ...(noted ? ['Note'] : [])], rows)
}
