import { errorAt, errorIn, quoted, type Place } from '../../formats/place'
import { DEFAULT_SYSTEM, pairRoles } from '../../formats/read-pairs'
import { cleanCell, openTable, type ReadOptions } from '../../formats/read-table'
import type { Input } from '../../formats/unpack'
import type { MetricColumn, Unit } from '../evaluation'
import { knownMetric, metricColumn, setScore } from '../metric-column'
import { isMissingWord, parseNumber } from './parse-number'

const scoreRoles = {
  item: { required: true, names: pairRoles.item.names },
  system: pairRoles.system,
  pair: {},
  source: {},
  output: {},
}

/** A bundle keeps the counts behind a corpus-level metric in a column of this name, separated by spaces. */
export const countsHeader = (metric: string): string => `${metric}.counts`

/** What pandas and R call the row numbers that they save in front of a table. */
const isRowNumbers = (header: string) => /^(|Unnamed: \d+|\.{3}\d+|index|column \d+)$/i.test(header)

export const MOST_METRICS = 50

/** Reads a table of `item`, `system` and one column per metric, and gives each rated unit its scores. */
export async function readScores(
  input: Input,
  units: Unit[],
  options: ReadOptions & { mayBeEmpty?: boolean } = {},
): Promise<MetricColumn[]> {
  const unitsOf = new Map<string, number[]>()
  units.forEach(({ item, systems }, unit) => {
    for (const key of systems.map((system) => `${item}\0${system}`))
      unitsOf.set(key, [...(unitsOf.get(key) ?? []), unit])
  })
  const systems = new Set(units.flatMap((unit) => unit.systems))
  const onlySystem = systems.size === 1 ? [...systems][0] : DEFAULT_SYSTEM

  const table = await openTable(input, scoreRoles, options)
  const roles = Object.values(table.mapping)
  for (const name of table.headers.filter((header) => isRowNumbers(header) && !roles.includes(header))) {
    options.onWarning?.(`${table.file}: the column ${quoted(name)} was taken for row numbers, and left out.`)
  }
  const columns = new Map<string, MetricColumn>()
  const words = new Map<string, Place & { cell: string }>()
  const matched = new Set<number>()
  for await (const row of table.rows) {
    const { item, system = onlySystem, pair } = row.values
    const own = (unitsOf.get(`${item}\0${system}`) ?? []).filter(
      (unit) => !pair || !units[unit].pair || units[unit].pair === pair,
    )
    if (own.length === 0) continue
    for (const unit of own) matched.add(unit)
    row.headers.forEach((name, at) => {
      const cell = cleanCell(row.cells[at] ?? '')
      if (isRowNumbers(name) || roles.includes(name) || name.endsWith(countsHeader('')) || !cell || isMissingWord(cell))
        return
      const value = parseNumber(cell)
      if (!Number.isFinite(value)) return void (words.has(name) || words.set(name, { ...row, cell }))
      if (!columns.has(name)) {
        if (columns.size === MOST_METRICS)
          throw errorIn(row.file, `there are more than ${MOST_METRICS} columns of scores.`)
        columns.set(name, metricColumn(name, units.length))
      }
      const column = columns.get(name)!
      const counts = countsIn(row.cells[row.headers.indexOf(countsHeader(name))], column, row)
      for (const unit of own) {
        if (Math.abs(column.values[unit] - value) > 1e-9) {
          throw errorAt(
            row,
            `item ${quoted(item ?? '')}, system ${quoted(system)}, already has another ${quoted(name)}.`,
          )
        }
        setScore(column, unit, value, counts)
      }
    })
  }

  if (matched.size === 0) {
    const example = units[0] && ` such as item ${quoted(units[0].item)} with system ${quoted(units[0].systems[0])}`
    throw errorIn(table.file, `no row belongs to a rated text${example ?? ''}.`)
  }
  for (const [name, word] of words) {
    if (columns.has(name)) throw errorAt(word, `the ${quoted(name)} ${quoted(word.cell)} is not a number.`)
    options.onWarning?.(`${table.file}: the column ${quoted(name)} holds no numbers, and was left out.`)
  }
  if (columns.size === 0 && !options.mayBeEmpty)
    throw errorIn(table.file, 'there is no column of scores besides the item and the system.')
  if (matched.size < units.length) {
    options.onWarning?.(`${table.file}: ${units.length - matched.size} of the ${units.length} rated texts have no row.`)
  }
  const position = (name: string) => table.headers.indexOf(name)
  return [...columns.values()].sort((a, b) => position(a.name) - position(b.name))
}

function countsIn(cell: string | undefined, column: MetricColumn, place: Place): number[] | undefined {
  if (cell === undefined || !knownMetric(column.name)?.pooled) return undefined
  const counts = cell.trim().split(/\s+/).map(parseNumber)
  if (counts.every(Number.isFinite) && counts.length === (column.counts?.width ?? counts.length)) return counts
  throw errorAt(
    place,
    `the column ${quoted(countsHeader(column.name))} is damaged. Remove it, and a system's score is the mean of its texts'.`,
  )
}
