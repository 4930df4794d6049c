import { ParaPanelError, type Remedy } from '@/core/error'
import { guessHeader, HEADER_ROWS, headersOf, numberedHeader, recordsBelow } from './grid'
import { limits } from './limits'
import { errorIn, quoted } from './place'
import { findColumns, quotedList } from './roles'
import type { Sheet, SheetContext, SheetRecord, SheetMeaning } from './sheet'
import { guessSheetMeaning, sheetRoles } from './sheet-meaning'
import { openWorkbook, type OpenPart, type SparseRow, type Worksheet } from './workbook'

interface Candidate {
  name: string
  worksheet: Worksheet
  top: SparseRow[]
  /** The header's position in `top`. */
  index: number
  sufficient: boolean
}

const CHOOSE_SHEETS: Remedy = {
  form: 'To change that, choose in the upload form what the sheets stand for.',
  command: 'To change that, say what they stand for with --sheets, or read one with --sheet NAME.',
}

/**
 * The first visible worksheet that has the required columns, or else the first that has anything. Where each sheet
 * stands for a system, a rater or a criterion, all of them, with that name in a column of its own.
 */
export async function readXlsx(openPart: OpenPart, context: SheetContext): Promise<Sheet[]> {
  const { file, roles, warn, options } = context
  const worksheets = await openWorkbook(openPart).catch(unreadable(file))
  if (worksheets.length > limits.sheets) {
    throw errorIn(file, `the workbook has more than ${limits.sheets.toLocaleString('en')} sheets.`, 'too-large')
  }
  const all: Candidate[] = []
  for (const worksheet of worksheets) {
    const top = await topRows(worksheet).catch(unreadable(file))
    const guess = guessHeader(
      top.map(({ cells }) => [...cells.values()]),
      roles,
    )
    // A header of two rows, with some cells merged over both, has its other names in the second.
    const index = top[guess.index + 1]?.continues && !top[guess.index + 2]?.continues ? guess.index + 1 : guess.index
    if (top.length > 0) all.push({ name: worksheet.name.trim(), worksheet, top, index, sufficient: guess.sufficient })
  }
  if (all.length === 0) throw errorIn(file, 'the workbook is empty.')

  const { chosen, meaning } = choose(all, context)
  const role = sheetRoles[meaning]
  if (role && !(role in roles)) throw errorIn(file, `in a file of this kind, sheets cannot stand for ${meaning}.`)
  const names = (some: Candidate[]) => quotedList(some.map(({ name }) => name))
  // Raters' names stay out of what a report repeats.
  const read = role === 'rater' || meaning === 'together' ? '' : ` (${names(chosen)})`
  const others = all.filter((candidate) => !chosen.includes(candidate))
  const hidden = others.filter(({ worksheet }) => worksheet.hidden)
  const visible = others.filter(({ worksheet }) => !worksheet.hidden)
  if (hidden.length > 0) warn(`${file}: hidden sheets were left out: ${names(hidden)}.`)
  if (visible.length > 0 && !options.sheet) {
    const only = `Only ${read ? names(chosen) : chosen.length} ${chosen.length > 1 ? 'were' : 'was'} read`
    warn(
      `${file} has ${chosen.length + visible.length} sheets. ${only}${'rater' in roles ? '' : `, and not ${names(visible)}`}.`,
      'output' in roles && visible.some(({ sufficient }) => sufficient) ? CHOOSE_SHEETS : undefined,
    )
  }
  if (role && !options.sheets && !options.systems?.length) {
    warn(`${file}: each sheet was taken for one ${role}${read}.`, CHOOSE_SHEETS)
  }
  const layout = role
    ? `with a sheet for each ${role}${read}`
    : `from ${chosen.length > 1 ? `${chosen.length} sheets` : `the sheet ${names(chosen)}`}`
  return chosen.map((candidate) => {
    const label = role === 'system' || role === 'criterion' ? quoted(candidate.name) : all.indexOf(candidate) + 1
    const place = chosen.length > 1 ? `${file}, sheet ${label}` : file
    const sheet = sheetOf(candidate, { ...context, file: place })
    return {
      ...(role ? withName(sheet, role, candidate.name) : sheet),
      file: place,
      sheetNames: all.map(({ name }) => name),
      sheets: meaning,
      layout: all.length > 1 ? layout : undefined,
    }
  })
}

function choose(all: Candidate[], context: SheetContext): { chosen: Candidate[]; meaning: SheetMeaning } {
  const { file, roles, options } = context
  const names = all.map(({ name }) => name)
  const named = (name: string) => all.at(findColumns(names, name)[0] ?? all.length)
  if (options.sheet) {
    const one = named(options.sheet)
    if (one) return { chosen: [one], meaning: 'first' }
    throw errorIn(file, `there is no sheet ${quoted(options.sheet)}. The sheets are ${quotedList(names)}.`)
  }
  const systems = (options.systems ?? []).map((name) => (name.startsWith('#') ? undefined : named(name)))
  if (systems.length > 0 && systems.every((sheet) => sheet !== undefined))
    return { chosen: systems, meaning: 'systems' }

  const visible = all.filter(({ worksheet }) => !worksheet.hidden)
  const shown = visible.length > 0 ? visible : all
  const fitting = shown.some(({ sufficient }) => sufficient) ? shown.filter(({ sufficient }) => sufficient) : shown
  const samples = () =>
    fitting.map((candidate) => {
      const { headers } = headerOf(candidate, context)
      const rows = candidate.top.slice(options.noHeader ? 0 : candidate.index + 1)
      return { name: candidate.name, headers, sample: rows.map((row) => filledOut(row, headers.length).cells) }
    })
  const isOpen = fitting.length > 1 && !options.systems?.length
  const meaning = options.sheets ?? (isOpen ? guessSheetMeaning(samples(), roles, options.columns) : 'first')
  return { chosen: meaning === 'first' ? fitting.slice(0, 1) : fitting, meaning }
}

function headerOf({ top, index }: Candidate, { file, options }: SheetContext) {
  const widthOf = ({ cells }: SparseRow) => [...cells.keys()].reduce((last, column) => Math.max(last, column)) + 1
  const header = options.noHeader
    ? numberedHeader(Math.max(...top.map(widthOf)))
    : filledOut(top[index], widthOf(top[index]))
  return { header, headers: headersOf(file, header) }
}

function sheetOf(candidate: Candidate, context: SheetContext): Sheet {
  const { header, headers } = headerOf(candidate, context)
  async function* rows() {
    try {
      // Cells to the right of the header belong to no column.
      for await (const row of candidate.worksheet.rows()) yield filledOut(row, headers.length)
    } catch (error) {
      unreadable(context.file)(error as Error)
    }
  }
  const records = recordsBelow(rows(), { ...header, names: headers, ragged: true }, context)
  return { format: 'xlsx', headers, records }
}

/** Adds a column that holds the sheet's name. */
function withName(sheet: Sheet, role: string, name: string): Sheet {
  const rivals = findColumns(sheet.headers, role)
  const headers = [
    ...sheet.headers.map((header, at) => (rivals.includes(at) ? `${header} (in the sheet)` : header)),
    role,
  ]
  async function* records(): AsyncGenerator<SheetRecord> {
    for await (const record of sheet.records) {
      yield 'broken' in record ? record : { line: record.line, headers, cells: [...record.cells, name] }
    }
  }
  return { ...sheet, headers, asWritten: sheet.headers, records: records() }
}

const unreadable =
  (file: string) =>
  (error: Error): never => {
    if (error instanceof ParaPanelError) throw error
    throw errorIn(file, `the workbook cannot be read (${quoted(error.message)}). Save it again, or as CSV.`)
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
