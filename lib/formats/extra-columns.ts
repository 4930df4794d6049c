import { type Place, quoted } from './place'
import { cellFault, cleanCell } from './read-table'

/** What is kept of the columns that have no role. What lies beyond is left out with a warning, not refused. */
export const extraLimits = { columns: 100, nameCharacters: 200, cellCharacters: 100_000 }

/** What pandas and readr call a column of row numbers that was saved without a header. */
const ROW_NUMBERS = /^(Unnamed: \d+|\.{3}\d+)$/

/** What `generate` records of an output's sentences. It is no property to filter or group by. */
const PROVENANCE = /^provenance\.(sourceSentences|outputSentences|origins|graph)\b/

export interface ExtraColumn {
  name: string
  at: number
}

/** The columns besides those at the `taken` positions. Of two with one header, the second gets a number. */
export function extraColumns(
  { file, headers }: { file: string; headers: string[] },
  taken: number[],
  warn: (message: string) => void = () => {},
): ExtraColumn[] {
  const names = new Set<string>()
  const found = headers.flatMap((header, at) => {
    if (!header || taken.includes(at) || ROW_NUMBERS.test(header) || PROVENANCE.test(header)) return []
    if (header.length > extraLimits.nameCharacters || cellFault(header)) {
      warn(`${file}: column ${at + 1} was left out, since its header is too long or holds a damaged character.`)
      return []
    }
    // Our own JSON keeps them in an object of this name.
    const plain = header.replace(/^columns\.(?=.)/, '')
    let name = plain
    for (let copy = 2; names.has(name); copy++) name = `${plain} ${copy}`
    names.add(name)
    return [{ name, at }]
  })
  if (found.length > extraLimits.columns) {
    const first = quoted(found[extraLimits.columns].name)
    warn(`${file}: only ${extraLimits.columns} extra columns are kept. ${first} and those after it were left out.`)
  }
  return found.slice(0, extraLimits.columns)
}

/** A row's extra cells by their columns' names. An empty cell has no entry. */
export function extraCells(
  row: Place & { cells: (string | undefined)[] },
  columns: ExtraColumn[],
  onLeftOut: (column: string, message: string) => void = () => {},
): Record<string, string> {
  const entries: [string, string][] = []
  for (const { name, at } of columns) {
    const cell = row.cells[at]
    if (!cell?.trim()) continue
    const limit = extraLimits.cellCharacters
    const fault = cell.length > limit ? `has more than ${limit.toLocaleString('en')} characters.` : cellFault(cell)
    if (!fault) entries.push([name, cleanCell(cell)])
    else onLeftOut(name, `${row.file}, line ${row.line}: the ${quoted(name)} was left out, since it ${fault}`)
  }
  return Object.fromEntries(entries)
}
