import { ParaPanelError, type Remedy } from '@/core/error'
import { UNDECODABLE } from './decode'
import { describeColumns } from './describe-columns'
import { firstRowIsData, SAY_NO_HEADER } from './missing-header'
import { limits } from './limits'
import { type BrokenRecord, errorAt, errorIn, type Place, quoted } from './place'
import { type SheetOptions, sheetsOf } from './read-sheet'
import { type Settled, settleTexts } from './rival-texts'
import { type Sample, sampled } from './sample'
import { proposeSystems, rowPerSystem } from './system-columns'
import { type ColumnProblem, type Mapping, matchRoles, type Roles, withChosenNames } from './roles'
import type { Sheet } from './sheet'
import { type Input, inputName, unpack } from './unpack'
import { UNCALCULATED } from './workbook'

export interface ReadOptions extends SheetOptions {
  /** Role to header, for columns that are not recognised by their name. */
  columns?: Mapping
  /** Hears of what was read in a way that the user may not expect, and perhaps how to change that. */
  onWarning?: (message: string, remedy?: Remedy) => void
  /** Hears once, in plain words, which column is what. */
  onRead?: (account: string) => void
  /** For a file that ParaPanel wrote: takes columns and cells as they are, without a second look. */
  trusted?: boolean
  /**
   * With this, a broken record is reported here and left out. Without it, the first one throws.
   * `commandCause` is the cause as the command line words it.
   */
  onBroken?: (record: BrokenRecord, commandCause?: string) => void
}

export interface Row<Role extends string> extends Place {
  /** Each role's cell, trimmed and in NFC. It is absent if the file has no such column, or a JSON record no such key. */
  values: Partial<Record<Role, string>>
  /** Where each role is among `headers`. */
  positions: Partial<Record<Role, number>>
  headers: string[]
  /** All cells as they were read, in the order of `headers`. Pass one through `cleanCell` before keeping it. */
  cells: (string | undefined)[]
}

export interface Table<Role extends string> extends Pick<Sheet, 'layout' | 'sheetNames' | 'sheets'> {
  file: string
  /** In words, such as "CSV with semicolons". */
  format: string
  /** With a column per system, those columns have an empty header here, and `system` and their role come last. */
  headers: string[]
  /** The headers as the file has them. */
  asWritten: string[]
  /** The header that each role was found under, and its position among `headers`. */
  mapping: Mapping<Role>
  positions: Partial<Record<Role, number>>
  sample: Sample
  /** Why the columns do not fit the roles. Reading the rows then throws this, unless `anyColumns` is set. */
  problem?: ParaPanelError
  /** The problem is likely that the first row is data. */
  lacksHeader?: boolean
  /** Can be read once. Reading to the end, or leaving the loop, closes the file. */
  rows: AsyncIterable<Row<Role>>
  /** For a table whose rows are never read. */
  close(): Promise<void>
}

export const cleanCell = (cell: string): string => {
  const text = cell.trim().normalize()
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text
}

/** Why a cell cannot be kept as text, as the end of a sentence, if so. */
export function cellFault(cell: string): string | undefined {
  if (cell.length > limits.textCharacters) {
    return `has ${cell.length.toLocaleString('en')} characters, and the limit is ${limits.textCharacters.toLocaleString('en')}.`
  }
  if (cell.includes('\0')) return 'holds a NUL character. Remove it.'
  if (!cell.isWellFormed()) return 'holds half of a surrogate pair, as when an emoji is cut in two. Remove it.'
  if (cell.includes(UNDECODABLE))
    return 'holds bytes that are no character. Save the file as UTF-8, or name its encoding.'
}

/** Throws for a broken record, or reports it where the caller wants to go on. */
export function reject(place: Place, cause: string, { onBroken }: Pick<ReadOptions, 'onBroken'>): void {
  if (!onBroken) throw errorAt(place, cause)
  onBroken({ file: place.file, line: place.line, cause })
}

type TableOptions = ReadOptions & {
  /** For a preview: gives the rows even if the columns do not fit the roles. */
  anyColumns?: boolean
  /** Lets the first rows of each sheet decide columns, before their names do. */
  settle?: (sheet: Sheet & { sample: Sample }, columns: Mapping) => Settled
}

/**
 * Opens a table in any format that we read. The files of a folder or archive follow one another as one table, whose
 * `headers` are those of the first. Rows stream, so memory does not grow with the file.
 */
export async function openTable<Role extends string>(
  input: Input,
  roles: Roles<Role>,
  options: TableOptions = {},
): Promise<Table<Role>> {
  const sheets = readSheets(input, roles, options)
  const first = await sheets.next()
  if (first.done) throw errorIn(inputName(input), 'it holds no file that can be read.')
  const { file, format, headers, asWritten = headers, sample, layout, sheetNames, lacksHeader } = first.value
  const { positions, problem } = locate(first.value, headers, roles)
  const close = async () => void (await sheets.return(undefined))

  async function* rows() {
    try {
      for (let next = first; !next.done; next = await sheets.next()) yield* rowsOf(next.value, roles, options)
    } finally {
      await close()
    }
  }
  const mapping = Object.fromEntries(Object.entries(positions).map(([role, at]) => [role, headers[at as number]]))
  const about = { file, format, layout, sheetNames, sheets: first.value.sheets, headers, asWritten, sample }
  const table = { ...about, mapping: mapping as Mapping<Role>, positions, problem, lacksHeader, rows: rows(), close }
  if (!problem) options.onRead?.(describeColumns(table))
  return table
}

type NamedSheet = Sheet & {
  file: string
  isMember: boolean
  sample: Sample
  columns: Mapping
  problem?: ColumnProblem
  lacksHeader?: boolean
}

function locate<Role extends string>(sheet: NamedSheet, headers: string[], roles: Roles<Role>) {
  const { positions, problem: unmatched } = matchRoles(headers, roles, sheet.columns)
  const problem = sheet.problem ?? unmatched
  return { positions, problem: problem && errorIn(sheet.file, problem.cause, 'invalid', problem.remedy) }
}

async function* readSheets(input: Input, given: Roles, options: TableOptions): AsyncGenerator<NamedSheet> {
  const warn = options.onWarning ?? (() => {})
  const roles = withChosenNames(inputName(input), given, options.columns)
  const { systems = [] } = options
  const perSystem = 'score' in roles ? 'score' : 'output'
  // The systems' names help to find the header.
  if (systems.length > 0)
    roles[perSystem] = { ...roles[perSystem], names: [systems, ...(roles[perSystem]?.names ?? [])] }

  for await (const file of unpack(input)) {
    const isMember = file.member !== undefined
    if (isMember && /(^|\/)(readme|licen[cs]e|copying)(\.\w+)?$/i.test(file.name)) {
      warn(`${file.name} was left out.`)
      continue
    }
    try {
      let isEmpty = true
      for await (const found of sheetsOf(file, options, { file: file.name, roles, options, warn })) {
        isEmpty = false
        const name = found.file ?? file.name
        const isWide = systems.length > 0 && found.sheets !== 'systems'
        const sheet = await sampled(isWide ? rowPerSystem(found, systems, perSystem, name) : found)
        yield { ...sheet, file: name, isMember, ...settle(sheet, name, given, options) }
      }
      if (isEmpty && isMember) warn(`${file.name} is empty.`)
      else if (isEmpty) throw errorIn(file.name, 'the file is empty.')
    } catch (error) {
      if (!isMember) throw error
      reportFile(error, { file: file.name, line: 1 }, options)
    }
  }
}

/** Decides a sheet's columns by their contents too, and says where that differs from their names. */
function settle(sheet: Sheet & { sample: Sample }, file: string, roles: Roles, options: TableOptions) {
  const { columns: chosen = {}, onWarning } = options
  const { headers, sample } = sheet
  const first = options.settle?.(sheet, chosen)
  if (options.trusted || sheet.format.startsWith('plain text')) return { columns: chosen, ...first }
  const texts = settleTexts(headers, sample, roles, first?.columns ?? chosen)
  for (const warning of [...(first?.warnings ?? []), ...texts.warnings]) onWarning?.(`${file}: ${warning}`)

  const { columns } = texts
  const problem = first?.problem ?? texts.problem
  const match = matchRoles(headers, roles, columns)
  const unmatched = problem ?? match.problem
  const byPosition = Object.values(chosen).some((header) => header?.startsWith('#'))
  const mayLackHeader = !options.noHeader && !sheet.format.startsWith('JSON') && (unmatched?.missing || byPosition)
  if (mayLackHeader && firstRowIsData(headers, sample, roles)) {
    if (unmatched?.missing) {
      const cause = `${unmatched.cause} These look like data, not like a header.`
      return { columns, lacksHeader: true, problem: { cause, remedy: SAY_NO_HEADER } }
    }
    onWarning?.(`${file}: the first row was taken for the header, but looks like data.`, SAY_NO_HEADER)
  }
  if (unmatched?.missing === 'output' && !options.systems?.length) {
    const remedy = proposeSystems(headers, sample, Object.values(match.positions) as number[])
    if (remedy) return { columns, problem: { ...unmatched, remedy } }
  }
  return { columns, problem }
}

/** Where broken records are only reported, so is a file that cannot be read any further. */
function reportFile(error: unknown, place: Place, options: ReadOptions): void {
  if (!options.onBroken || !(error instanceof ParaPanelError) || error.code !== 'invalid') throw error
  const causeIn = (message: string) => message.replace(place.file, '').replace(/^(, line \d+)?: /, '')
  options.onBroken({ ...place, cause: causeIn(error.message) }, causeIn(error.commandMessage))
}

async function* rowsOf<Role extends string>(sheet: NamedSheet, roles: Roles<Role>, options: TableOptions) {
  const { file } = sheet
  const layoutOf = (headers: string[]) => {
    const { positions, problem } = locate(sheet, headers, roles)
    if (problem && !options.anyColumns) throw problem
    return { headers, positions, entries: Object.entries(positions) as [Role, number][] }
  }
  let warned = options.trusted
  /** In a workbook, a formula has failed. In a text file, someone may have meant it. */
  const formulaFault = (row: Row<Role>) => {
    const uncalculated =
      row.cells.includes(UNCALCULATED) && Object.entries(row.values).find(([, cell]) => cell === UNCALCULATED)
    if (uncalculated)
      return `the ${uncalculated[0]} is a formula without a saved result. Open the workbook in a spreadsheet program, and save it.`
    const cause = failedFormula(row.values)
    if (cause && sheet.format.startsWith('xlsx')) return `${cause} Mend the formula.`
    if (cause && !warned)
      options.onWarning?.(`${file}, line ${row.line}: ${cause} It was read as text, as are any others.`)
    warned ||= Boolean(cause)
  }
  let line = 0
  try {
    let layout = layoutOf(sheet.headers)
    for await (const record of sheet.records) {
      line = record.line
      if ('broken' in record) {
        reject({ file, line }, record.broken, options)
        continue
      }
      if (record.headers !== layout.headers) layout = layoutOf(record.headers)
      const row: Row<Role> = {
        file,
        line,
        values: {},
        positions: layout.positions,
        headers: record.headers,
        cells: record.cells,
      }
      const fault = fill(row, layout.entries, roles) ?? formulaFault(row)
      if (fault) reject(row, fault, options)
      else yield row
    }
  } catch (error) {
    // A lone file that yields nothing is the wrong file, rather than one with a broken record.
    if (line === 0 && !sheet.isMember) throw error
    reportFile(error, { file, line: line + 1 }, options)
  }
}

const SPREADSHEET_ERROR = /^#(N\/A|NV|DIV\/0!|VALUE!|WERT!|REF!|BEZUG!|NAME\?|NUM!|ZAHL!|NULL!|SPILL!|CALC!|ERROR!)$/

/** Scores are left to their reader, to which `#N/A` is a missing rating. */
function failedFormula(values: Record<string, string | undefined>): string | undefined {
  for (const role in values) {
    const cell = values[role]!
    if (cell[0] !== '#' || role === 'score' || !SPREADSHEET_ERROR.test(cell)) continue
    return `the ${role} is ${quoted(cell)}, which a spreadsheet shows where a formula fails.`
  }
}

function fill<Role extends string>(row: Row<Role>, positions: [Role, number][], roles: Roles<Role>) {
  for (const [role, at] of positions) {
    const cell = row.cells[at]
    if (cell === undefined) {
      if (roles[role].required) return `the record has no "${row.headers[at]}".`
      continue
    }
    const fault = cellFault(cell)
    if (fault) return `the ${role} ${fault}`
    row.values[role] = cleanCell(cell)
  }
}
