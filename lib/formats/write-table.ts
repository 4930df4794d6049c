import { type Cell, streamCsv } from './write-csv'
import { toXlsx } from './write-xlsx'

export const tableFormats = ['csv', 'jsonl', 'xlsx'] as const

export const tableTypes: Record<(typeof tableFormats)[number], string> = {
  csv: 'text/csv; charset=utf-8',
  jsonl: 'application/jsonl; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
}

export interface ExportFile {
  name: string
  type: string
  body: Uint8Array | AsyncIterable<string>
}

type Rows = AsyncIterable<Cell[]> | Iterable<Cell[]>

/** A table as a file to download. CSV and JSON Lines stream; a workbook is built in memory. */
export async function tableFile(
  name: string,
  format: (typeof tableFormats)[number],
  headers: string[],
  rows: Rows,
): Promise<ExportFile> {
  const file = { name: `${name}.${format}`, type: tableTypes[format] }
  if (format === 'csv') return { ...file, body: streamCsv(headers, rows) }
  if (format === 'jsonl') return { ...file, body: jsonLines(headers, rows) }
  const all: Cell[][] = []
  for await (const row of rows) all.push(row)
  return { ...file, body: await toXlsx([{ name, headers, rows: all }]) }
}

async function* jsonLines(headers: string[], rows: Rows): AsyncGenerator<string> {
  for await (const row of rows) {
    yield `${JSON.stringify(Object.fromEntries(headers.map((header, at) => [header, row[at] ?? null])))}\n`
  }
}
