import { ParaPanelError } from '@/core/error'
import { UNDECODABLE } from './decode'
import { limits } from './limits'
import { type BrokenRecord, errorAt, errorIn, type Place } from './place'
import { readSheet, type SheetOptions } from './read-sheet'
import { type Mapping, matchRoles, type Roles, withChosenNames } from './roles'
import type { Sheet } from './sheet'
import { type Input, inputName, unpack } from './unpack'

export interface ReadOptions extends SheetOptions {
  /** Role to header, for columns that are not recognised by their name. */
  columns?: Mapping
  /** Hears of what was read in a way that the user may not expect. */
  onWarning?: (message: string) => void
  /**
   * With this, a broken record is reported here and left out. Without it, the first one throws.
   * `commandCause` is the cause as the command line words it.
   */
  onBroken?: (record: BrokenRecord, commandCause?: string) => void
}

export interface Row<Role extends string> extends Place {
  /** Each role's cell, trimmed and in NFC. It is absent if the file has no such column, or a JSON record no such key. */
  values: Partial<Record<Role, string>>
  headers: string[]
  /** All cells as they were read, in the order of `headers`. Pass one through `cleanCell` before keeping it. */
  cells: (string | undefined)[]
}

export interface Table<Role extends string> {
  file: string
  /** In words, such as "CSV with semicolons". */
  format: string
  headers: string[]
  /** The header that each role was found under. */
  mapping: Mapping<Role>
  /** Why the columns do not fit the roles. Reading the rows then throws this, unless `anyColumns` is set. */
  problem?: ParaPanelError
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
  const sheets = readSheets(input, withChosenNames(inputName(input), roles, options.columns), options)
  const first = await sheets.next()
  if (first.done) throw errorIn(inputName(input), 'it holds no file that can be read.')
  const { file, format, headers } = first.value
  const { positions, problem: found } = matchRoles(headers, roles, options.columns)
  const problem = found && errorIn(file, found.cause, 'invalid', found.remedy)
  const close = async () => void (await sheets.return(undefined))

  async function* rows() {
    try {
      for (let next = first; !next.done; next = await sheets.next()) yield* rowsOf(next.value, roles, options)
    } finally {
      await close()
    }
  }
  const mapping = Object.fromEntries(Object.entries(positions).map(([role, at]) => [role, headers[at as number]]))
  return { file, format, headers, mapping: mapping as Mapping<Role>, problem, rows: rows(), close }
}

type NamedSheet = Sheet & { file: string; isMember: boolean }

async function* readSheets(input: Input, roles: Roles, options: ReadOptions): AsyncGenerator<NamedSheet> {
  const warn = options.onWarning ?? (() => {})
  for await (const file of unpack(input)) {
    const isMember = file.member !== undefined
    if (isMember && /(^|\/)(readme|licen[cs]e|copying)(\.\w+)?$/i.test(file.name)) {
      warn(`${file.name} was left out.`)
      continue
    }
    try {
      const sheet = await readSheet(file, options, { file: file.name, roles, warn })
      if (sheet) yield { ...sheet, file: file.name, isMember }
      else if (isMember) warn(`${file.name} is empty.`)
      else throw errorIn(file.name, 'the file is empty.')
    } catch (error) {
      if (!isMember) throw error
      reportFile(error, { file: file.name, line: 1 }, options)
    }
  }
}

/** Where broken records are only reported, so is a file that cannot be read any further. */
function reportFile(error: unknown, place: Place, options: ReadOptions): void {
  if (!options.onBroken || !(error instanceof ParaPanelError) || error.code !== 'invalid') throw error
  const causeIn = (message: string) => message.replace(place.file, '').replace(/^(, line \d+)?: /, '')
  options.onBroken({ ...place, cause: causeIn(error.message) }, causeIn(error.commandMessage))
}

async function* rowsOf<Role extends string>(sheet: NamedSheet, roles: Roles<Role>, options: TableOptions) {
  const { file } = sheet
  const locate = (headers: string[]) => {
    const { positions, problem } = matchRoles(headers, roles, options.columns)
    if (problem && !options.anyColumns) throw errorIn(file, problem.cause, 'invalid', problem.remedy)
    return { headers, positions: Object.entries(positions) as [Role, number][] }
  }
  let line = 0
  try {
    let layout = locate(sheet.headers)
    for await (const record of sheet.records) {
      line = record.line
      if ('broken' in record) {
        reject({ file, line }, record.broken, options)
        continue
      }
      if (record.headers !== layout.headers) layout = locate(record.headers)
      const row: Row<Role> = { file, line, values: {}, headers: record.headers, cells: record.cells }
      const fault = fill(row, layout.positions, roles)
      if (fault) reject(row, fault, options)
      else yield row
    }
  } catch (error) {
    // A lone file that yields nothing is the wrong file, rather than one with a broken record.
    if (line === 0 && !sheet.isMember) throw error
    reportFile(error, { file, line: line + 1 }, options)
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
