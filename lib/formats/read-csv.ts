import { finished } from 'node:stream/promises'
import { CsvError, type Options, parse } from 'csv-parse'
import { parse as parseAll } from 'csv-parse/sync'
import { unguardFormula } from './formula-guard'
import { type GridRow, guessHeader, HEADER_ROWS, headersOf, numberedHeader, recordsBelow } from './grid'
import { limits } from './limits'
import { peek } from './peek'
import { countLineBreaks, errorAt } from './place'
import type { Roles } from './roles'
import type { Sheet, SheetContext } from './sheet'

const separators: Record<string, string> = { ',': 'commas', ';': 'semicolons', '\t': 'tabs', '|': 'bars' }

/** A header as R writes it, with every name in quotation marks. */
const QUOTED_HEADER = /^"[^"\n]*"(?:([ ,;\t])"[^"\n]*")+$/m

export interface Dialect {
  separator: string
  /** Many tab-separated corpora use no quoting, and a quotation mark there is part of the text. */
  quoting: boolean
  /** Whether the file begins with a header that names the required columns, and so is not prose. */
  recognised: boolean
  /** Whether the header's names are all quoted. */
  quotedHeader?: boolean
}

const parserOptions = ({ separator, quoting }: Omit<Dialect, 'recognised'>): Options => ({
  delimiter: separator,
  record_delimiter: '\n',
  quote: quoting ? '"' : null,
  ltrim: true,
  relax_column_count: true,
})

/** Tries each separator on the start of a file. The one that reveals known headers wins, then the one with even rows. */
export function guessDialect(start: string, complete: boolean, roles: Roles, noHeader = false): Dialect {
  const sample = complete ? start : start.slice(0, start.lastIndexOf('\n') + 1) || start
  const declared = /^"?sep=(.)"?$/im.exec(sample.slice(0, 9))?.[1]
  const trials = (declared ? [declared] : Object.keys(separators)).map((separator) => {
    const rows = sampleRows(sample, { separator, quoting: true })
    const { index, known, sufficient } = guessHeader(rows, roles)
    const width = rows[index]?.length ?? 0
    const body = rows.slice(index).filter((cells) => cells.some(Boolean))
    const even = body.filter((cells) => cells.length === width).length / (body.length || 1)
    const first = rows.findIndex((cells) => cells.some(Boolean) && !/^sep=/i.test(cells[0]))
    // A lone word on the first line is more likely a heading, unless it is spelled as a column's name would be.
    const plausible = width > 1 ? even > 0.8 || known > 1 : /^[a-z_]+$/.test(rows[index]?.[0] ?? '')
    return { separator, recognised: sufficient && index === first && plausible, known, width, even }
  })
  const isTable = (trial: (typeof trials)[number]) => Number(trial.width > 1 && (trial.even > 0.8 || trial.known > 1))
  const [{ separator, recognised, width }] = trials.sort(
    (a, b) => b.known - a.known || isTable(b) - isTable(a) || b.even - a.even || b.width - a.width,
  )
  const firstLine = sample.trimStart().split('\n', 1)[0]
  const quotedHeader = QUOTED_HEADER.exec(firstLine)?.[1]
  const mayBeSpaced = !declared && !Object.keys(separators).some((each) => firstLine.includes(each))
  if (quotedHeader === ' ' || mayBeSpaced) {
    // R's write.table puts spaces between cells. So does prose, whose lines differ in length and name no columns.
    const rows = sampleRows(sample, { separator: ' ', quoting: true }).filter((cells) => cells.some(Boolean))
    const { index, known, sufficient } = guessHeader(rows, roles)
    const even = new Set(rows.slice(1).map((cells) => cells.length)).size === 1 && rows[1].length > 1
    const named = index === 0 && sufficient && known > 1
    if (quotedHeader === ' ' || (even && (named || noHeader))) {
      return {
        separator: ' ',
        quoting: true,
        recognised: index === 0 && sufficient,
        quotedHeader: quotedHeader === ' ',
      }
    }
  }
  const quoting = separator !== '\t' || !isUnquoted(sample, complete, width)
  return { separator, quoting, recognised, quotedHeader: quotedHeader === separator }
}

function sampleRows(sample: string, dialect: Omit<Dialect, 'recognised'>): string[][] {
  return parseAll(sample, {
    ...parserOptions(dialect),
    relax_quotes: true,
    skip_records_with_error: true,
    to: 2 * HEADER_ROWS,
  })
}

/** Whether a tab-separated sample breaks the rules of quoting, and is a regular table without them. */
function isUnquoted(sample: string, complete: boolean, width: number): boolean {
  const lines = sample.split('\n').filter((line) => line.includes('\t'))
  if (!sample.includes('"') || lines.some((line) => line.split('\t').length !== width)) return false
  try {
    const rows: string[][] = parseAll(sample, parserOptions({ separator: '\t', quoting: true }))
    return rows.filter((cells) => cells.length > 1).some((cells) => cells.length !== width)
  } catch (error) {
    return complete || (error as CsvError).code !== 'CSV_QUOTE_NOT_CLOSED'
  }
}

export async function readCsv(text: AsyncIterable<string>, dialect: Dialect, context: SheetContext): Promise<Sheet> {
  const { file, options } = context
  const unescaped = dialect.separator === ' ' ? withDoubledQuotes(text) : text
  const { head, all } = await peek(gridRows(unescaped, dialect), 2 * HEADER_ROWS)
  const cells = head.map((row) => ('cells' in row && !/^sep=.?$/i.test(row.cells[0]) ? row.cells : []))
  const { index } = guessHeader(cells, context.roles)
  let header = options.noHeader ? numberedHeader(usualWidth(cells)) : head[index]
  if ('broken' in header) throw errorAt({ file, line: header.line }, header.broken)
  if (!options.noHeader && hasRowNames(header.cells, cells.slice(index + 1), dialect)) {
    header = { ...header, cells: ['', ...header.cells] }
    context.warn(
      `${file}: each row has one cell more than the header. The first was taken for a row name, as R writes it.`,
    )
  }
  const headers = headersOf(file, header)
  return {
    format: `CSV with ${{ ...separators, ' ': 'spaces' }[dialect.separator] ?? dialect.separator}`,
    headers,
    records: recordsBelow(all, { ...header, names: headers }, context),
  }
}

function usualWidth(rows: string[][]): number {
  const widths = rows.filter((cells) => cells.some(Boolean)).map((cells) => cells.length)
  return widths.sort((a, b) => a - b)[Math.floor(widths.length / 2)] ?? 1
}

/** R puts a name in front of each row, and none in front of the header. An unquoted comma in each row looks alike. */
function hasRowNames(header: string[], below: string[][], { separator, quotedHeader }: Dialect): boolean {
  const rows = below.filter((cells) => cells.some(Boolean))
  const names = rows.map(([name]) => name)
  if (!rows.every((cells) => cells.length === header.length + 1) || !rows.some((cells) => cells.at(-1))) return false
  if (new Set(names).size < names.length) return false
  const numbered = names.every((name) => /^\d+$/.test(name))
  return separator === ' '
    ? numbered || Boolean(quotedHeader)
    : numbered && (quotedHeader || (separator === '\t' && names.length > 1))
}

/** R's write.table escapes a quotation mark with a backslash, where CSV doubles it. */
async function* withDoubledQuotes(text: AsyncIterable<string>): AsyncGenerator<string> {
  let held = ''
  for await (const next of text) {
    const piece = held + next
    held = piece.endsWith('\\') ? '\\' : ''
    yield piece.slice(0, piece.length - held.length).replaceAll('\\"', '""')
  }
  yield held
}

const UNCLOSED = 'a quotation mark opens a cell and is never closed. Inside quotes, write a quotation mark twice.'

async function* gridRows(text: AsyncIterable<string>, dialect: Dialect): AsyncGenerator<GridRow> {
  const rows: GridRow[] = []
  let line = 1
  const collect = (parsed: unknown) => {
    const { record, raw } = parsed as { record: string[]; raw: string }
    const breaks = record.reduce((sum, cell) => sum + countLineBreaks(cell), 0)
    // Stray quotation marks within a line are harmless. Across lines, they have swallowed the rows between them.
    const swallowed = breaks > 0 && record.some((cell) => cell[0] === '"') && !isWellQuoted(raw, dialect)
    rows.push(swallowed ? { line, broken: UNCLOSED } : { line, cells: record.map(unguardFormula) })
    line += breaks + 1
    return null
  }
  const parser = parse({
    ...parserOptions(dialect),
    relax_quotes: true,
    raw: true,
    max_record_size: limits.recordCharacters,
    on_record: collect,
  })
  const failure = finished(parser.resume()).catch((error: unknown) => error)
  for await (const piece of text) {
    const failed = await new Promise((resolve) => parser.write(piece, resolve))
    yield* rows.splice(0)
    if (failed) break
  }
  parser.end()
  const error = await failure
  yield* rows
  if (!error) return
  if (!(error instanceof CsvError)) throw error
  const size = limits.recordCharacters.toLocaleString('en')
  const tooLong = `the row is longer than ${size} characters, or a quotation mark is never closed.`
  const cause = error.code === 'CSV_MAX_RECORD_SIZE' ? tooLong : UNCLOSED
  yield { line, broken: `${cause} Nothing after it can be read.` }
}

function isWellQuoted(raw: string, dialect: Dialect): boolean {
  try {
    parseAll(raw, parserOptions(dialect))
    return true
  } catch {
    return false
  }
}
