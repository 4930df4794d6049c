import * as z from 'zod'
import { ParaPanelError } from '@/core/error'
import { nameField } from '@/core/fields'
import { listOf } from '../stats/format'
import { tieKey } from '../stats/levels'
import { allRows, isFigure, plainStyle, writeCell, type Cell, type Column, type Table } from './table'

/** How many rows or columns can be named. */
export const MOST_CHOSEN = 200

export const tableLayout = z.object({
  rows: z
    .array(nameField)
    .max(MOST_CHOSEN)
    .optional()
    .describe('The rows of a table to keep, in this order, such as systems. By default all.'),
  columns: z
    .array(nameField)
    .max(MOST_CHOSEN)
    .optional()
    .describe('The columns to keep, in this order, by name or header. Those that name the rows always stay.'),
  intervals: z.boolean().optional().describe('False leaves out the intervals.'),
  letters: z.boolean().optional().describe('False leaves out the letters or marks of significance.'),
})
export type TableLayout = z.output<typeof tableLayout>

export interface Choice {
  name: string
  label: string
  optional?: boolean
}

/** The positions of the columns that name the rows. They, and the columns before them, always stay. */
function namingColumns({ columns }: Table): number[] {
  const marked = columns.flatMap(({ namesRows }, at) => (namesRows ? [at] : []))
  return marked.length > 0 ? marked : [0]
}

const textOf = (cell: Cell) => writeCell(cell, plainStyle)

/** What can be chosen of a table, in its own order. */
export function tableChoices(table: Table): { rows: Choice[]; columns: Choice[] } {
  const naming = namingColumns(table)
  const rows = new Set(allRows(table).flatMap((row) => naming.map((at) => textOf(row[at]))))
  const taken = new Set<string>()
  return {
    rows: [...rows].map((name) => ({ name, label: name })),
    columns: table.columns.slice(naming.at(-1)! + 1).map(({ header, name = header, optional }) => {
      // A criterion and a metric can have the same name.
      let free = name
      for (let number = 2; taken.has(free); number++) free = `${name} (${number})`
      taken.add(free)
      return { name: free, label: header, optional }
    }),
  }
}

/** Nobody should have to type an arrow or a curly apostrophe. */
const loosely = (name: string) => name.replace(/[↑↓]/g, '').replaceAll('’', "'").trim().toLowerCase()

function positionOf(typed: string, choices: Choice[]): number | undefined {
  const exact = choices.findIndex(({ name }) => name === typed)
  if (exact >= 0) return exact
  const near = choices.flatMap(({ name, label }, at) =>
    [name, label].some((text) => loosely(text) === loosely(typed)) ? [at] : [],
  )
  return near.length === 1 ? near[0] : undefined
}

function refuse(typed: string, choices: Choice[], what: 'row' | 'column'): never {
  const names = [...new Set(choices.map(({ name }) => `“${name}”`))]
  const known = names.length > 0 ? ` Choose among ${listOf(names, 30)}.` : ''
  throw new ParaPanelError('invalid', `The table has no ${what} “${typed}”.${known}`)
}

const positionsOf = (wanted: string[], choices: Choice[], what: 'row' | 'column'): number[] => [
  ...new Set(wanted.map((typed) => positionOf(typed, choices) ?? refuse(typed, choices, what))),
]

/** People also name the columns that stay anyway, such as System. */
const staysAnyway = (table: Table, typed: string) =>
  table.columns.slice(0, namingColumns(table).at(-1)! + 1).some(({ header }) => loosely(header) === loosely(typed))

function chooseRows(table: Table, names: string[]): Pick<Table, 'rows' | 'footer'> {
  const naming = namingColumns(table)
  const place = new Map(names.map((name, at) => [name, at]))
  const choose = (rows: Cell[][]) =>
    rows
      .filter((row) => naming.every((at) => place.has(textOf(row[at]))))
      .map((row) => ({ row, keys: naming.map((at) => place.get(textOf(row[at]))!) }))
      .sort((a, b) => a.keys.map((key, at) => key - b.keys[at]).find(Boolean) ?? 0)
      .map(({ row }) => row)
  // Rows stay within their group, such as a criterion, which the columns before their name give.
  const groups = new Map<string, Cell[][]>()
  for (const row of table.rows) {
    const group = JSON.stringify(row.slice(0, naming[0]))
    ;(groups.get(group) ?? groups.set(group, []).get(group)!).push(row)
  }
  const footer = choose(table.footer ?? [])
  const rows = [...groups.values()].flatMap((group) => boldBest(table.columns, choose(group)))
  return { rows, footer: footer.length > 0 ? footer : undefined }
}

/** Of the figures that compete in each column, makes the best bold. */
export function boldBest(columns: Column[], rows: Cell[][]): Cell[][] {
  const best = columns.map(({ best }, at) => {
    const rivals = rows.map((row) => row[at]).flatMap((cell) => (competes(cell) ? [tieKey(cell.value)] : []))
    return best && rivals.length > 1 ? Math[best === 'lowest' ? 'min' : 'max'](...rivals) : undefined
  })
  return rows.map((row) =>
    row.map((cell, at) =>
      columns[at].best && competes(cell) ? { ...cell, bold: tieKey(cell.value) === best[at] } : cell,
    ),
  )
}

const competes = (cell: Cell): cell is Exclude<Cell, string | null> => isFigure(cell) && cell.bold !== undefined

/** A table with the rows and columns that a user chose, in their order. A name that it lacks is refused. */
export function layOutTable(table: Table, layout: TableLayout): Table {
  const choices = tableChoices(table)
  const names = layout.rows && positionsOf(layout.rows, choices.rows, 'row').map((at) => choices.rows[at].name)
  const { rows, footer } = names ? chooseRows(table, names) : table

  const fixed = table.columns.length - choices.columns.length
  const wanted = layout.columns?.filter(
    (typed) => positionOf(typed, choices.columns) !== undefined || !staysAnyway(table, typed),
  )
  const chosen = wanted
    ? positionsOf(wanted, choices.columns, 'column')
    : choices.columns.flatMap(({ optional }, at) => (optional ? [] : [at]))
  const kept = [...Array(fixed).keys(), ...chosen.map((at) => fixed + at)]

  const { intervals = true, letters = true } = layout
  const trim = (cell: Cell): Cell =>
    isFigure(cell)
      ? { ...cell, ci: intervals ? cell.ci : undefined, letters: letters ? cell.letters : undefined }
      : cell
  const cellsOf = (row: Cell[]) => kept.map((at) => trim(row[at]))
  const obsolete = [!intervals && table.explains?.intervals, !letters && table.explains?.letters]
  return {
    ...table,
    caption: obsolete.reduce<string>((text, part) => (part ? text.replace(part, '') : text), table.caption).trim(),
    columns: kept.map((at) => table.columns[at]),
    rows: rows.map(cellsOf),
    footer: footer?.map(cellsOf),
  }
}

/** The same for the tables of one file. Each takes the names that it has, and stays whole if it has none of them. */
export function layOutTables(tables: Table[], layout: TableLayout): Table[] {
  const choices = tables.map(tableChoices)
  const fitting = (side: 'rows' | 'columns') => {
    const own = choices.map(
      (each) => layout[side]?.filter((typed) => positionOf(typed, each[side]) !== undefined) ?? [],
    )
    const unknown = layout[side]?.find(
      (typed) =>
        !own.flat().includes(typed) && !(side === 'columns' && tables.some((table) => staysAnyway(table, typed))),
    )
    if (unknown !== undefined)
      refuse(
        unknown,
        choices.flatMap((each) => each[side]),
        side === 'rows' ? 'row' : 'column',
      )
    return own.map((names) => (names.length > 0 ? names : undefined))
  }
  const [rows, columns] = [fitting('rows'), fitting('columns')]
  return tables.map((table, at) => layOutTable(table, { ...layout, rows: rows[at], columns: columns[at] }))
}
