import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { MOST_SLICES } from '../../ratings/analysis-options'
import { byName, type Unit } from '../../ratings/evaluation'
import { count, listOf, naturally, range } from '../../stats/format'

export const columnInfoSchema = z
  .object({
    name: z.string(),
    distinct: z.int().describe('How many different values it holds.'),
    values: z
      .array(z.string())
      .optional()
      .describe(
        'Its slices: its values, or ranges of them. An empty one is for texts without a value. Absent if there would be too many.',
      ),
  })
  .meta({ id: 'ColumnInfo' })
export type ColumnInfo = z.output<typeof columnInfoSchema>

export interface Slicing extends ColumnInfo {
  /** The slice that a text belongs to. */
  valueOf(unit: Unit): string
}

const RANGES = 4

const isNumber = (value: string) =>
  /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(value) && Number.isFinite(Number(value))

/** A column can be called `constructor`. */
export const cellOf = ({ columns }: Unit, name: string): string =>
  columns && Object.hasOwn(columns, name) ? columns[name] : ''

export const columnNames = (units: Unit[]): string[] => {
  const names = new Set<string>()
  for (const { columns = {} } of units) for (const name of Object.keys(columns)) names.add(name)
  return [...names].sort(byName)
}

/** How a column parts the texts: by its values, or into quarters if it holds many numbers. */
export function slicingOf(units: Unit[], name: string): Slicing {
  const cells = units.map((unit) => cellOf(unit, name))
  const distinct = new Set(cells)
  const blank = distinct.delete('') ? [''] : []
  const given = [...distinct]
  const isNumeric = given.every(isNumber)
  const plain = { name, distinct: distinct.size, valueOf: (unit: Unit) => cellOf(unit, name) }
  if (distinct.size <= MOST_SLICES) {
    given.sort((a, b) => (isNumeric ? Number(a) - Number(b) : naturally(a, b)) || byName(a, b))
    return { ...plain, values: [...given, ...blank] }
  }
  if (!isNumeric) return plain

  const sorted = Float64Array.from(cells.filter(Boolean), Number).sort()
  const quarters = Array.from({ length: RANGES }, (_, at) => sorted[Math.ceil(((at + 1) * sorted.length) / RANGES) - 1])
  const highs = [...new Set(quarters)]
  const labels = highs.map((high, at) => {
    const low = at === 0 ? sorted[0] : sorted.find((value) => value > highs[at - 1])!
    return low < 0 && low < high ? `${low} to ${high}` : range([low, high])
  })
  const valueOf = (unit: Unit) => {
    const cell = cellOf(unit, name)
    // An unrated text can lie beyond the highest rated one.
    return cell && labels[highs.findIndex((high, at) => Number(cell) <= high || at === highs.length - 1)]
  }
  return { ...plain, values: [...labels, ...blank], valueOf }
}

export const describeColumns = (units: Unit[]): ColumnInfo[] =>
  columnNames(units).map((name) => {
    const { distinct, values } = slicingOf(units, name)
    return { name, distinct, values }
  })

/** The column that a user named, in any case of letters. */
export function findColumn(units: Unit[], typed: string): string {
  const names = columnNames(units)
  const near = names.filter((name) => name.toLowerCase() === typed.toLowerCase())
  if (names.includes(typed) || near.length === 1) return names.includes(typed) ? typed : near[0]
  const known =
    names.length > 0
      ? `Their further columns are ${listOf(
          names.map((name) => `“${name}”`),
          30,
        )}.`
      : 'They have no further columns.'
  throw new ParaPanelError(
    'invalid',
    `The texts have no further column “${typed}”. ${known} Only a column with one value for each text counts.`,
  )
}

/** As `slicingOf`, for a column that results are to be broken down by. */
export function requireSlicing(units: Unit[], typed: string): Slicing & { values: string[] } {
  const slicing = slicingOf(units, findColumn(units, typed))
  if (slicing.values) return { ...slicing, values: slicing.values }
  throw new ParaPanelError(
    'invalid',
    `The column “${slicing.name}” has ${count(slicing.distinct)} different values, and results can be broken down by at most ${MOST_SLICES}. Group its values in a new column first.`,
  )
}

/** Reads `NAME=VALUE`, in which both may hold an equals sign. The value may be one of the column's ranges. */
export function columnFilter(units: Unit[], filter: string): (unit: Unit) => boolean {
  const name =
    columnNames(units).findLast((each) => filter.startsWith(`${each}=`)) ?? findColumn(units, filter.split('=')[0])
  const value = filter.slice(name.length + 1)
  const { valueOf } = slicingOf(units, name)
  return (unit) => valueOf(unit) === value || cellOf(unit, name) === value
}
