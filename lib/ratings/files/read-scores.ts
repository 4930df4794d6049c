import { isMissingWord, parseNumber } from '../../formats/parse-number'
import { errorAt, errorIn, quoted, type Place } from '../../formats/place'
import { DEFAULT_SYSTEM, nameFault, pairRoles } from '../../formats/read-pairs'
import { cleanCell, openTable, type ReadOptions } from '../../formats/read-table'
import type { Input } from '../../formats/unpack'
import { count } from '../../stats/format'
import type { Evaluation, MetricColumn, Pool, Unit } from '../evaluation'
import { knownMetric, metricColumn, setScore } from '../metric-column'
import { MOST_POOLED, poolKey } from '../score-pool'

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

export type Scores = Pick<Evaluation, 'metrics' | 'pool'>

/** One column of the file as it is read. */
interface Reading {
  rated: MetricColumn
  /** Per text of the pool. */
  pooled: number[]
  hasNumbers: boolean
  /** The first cell of a rated text that is no number. */
  word?: Place & { cell: string }
  /** Some cell is a label that raters could choose, so these are a judge's answers. */
  hasLabels: boolean
}

/** Finds the label that a judge's answer stands for, whatever its case. */
function labelFinder({ criteria = [] }: Partial<Evaluation>): ((cell: string) => string | undefined) | undefined {
  const labels = criteria.flatMap((each) => (each.kind === 'category' ? each.choices.map(({ label }) => label) : []))
  const spellings = new Map([
    ...labels.map((label) => [label.toLowerCase(), label] as const),
    ...labels.map((label) => [label, label] as const),
  ])
  return labels.length > 0 ? (cell) => spellings.get(cell) ?? spellings.get(cell.toLowerCase()) : undefined
}

/**
 * Reads a table of `item`, `system` and one column per metric. Each rated unit gets its scores, and the other rows are
 * the pool. `inWords` names columns that are known to hold a judge's words.
 */
export async function readScores(
  input: Input,
  evaluation: Pick<Evaluation, 'units'> & Partial<Pick<Evaluation, 'criteria'>>,
  options: ReadOptions & { mayBeEmpty?: boolean; inWords?: string[] } = {},
): Promise<Scores> {
  const { units } = evaluation
  const unitsOf = new Map<string, number[]>()
  units.forEach(({ item, systems }, unit) => {
    for (const key of systems.map((system) => `${item}\0${system}`))
      unitsOf.set(key, [...(unitsOf.get(key) ?? []), unit])
  })
  const systems = new Set(units.flatMap((unit) => unit.systems))
  const onlySystem = systems.size === 1 ? [...systems][0] : DEFAULT_SYSTEM
  const labelOf = labelFinder(evaluation)

  const table = await openTable(input, scoreRoles, options)
  const warn = (text: string) => options.onWarning?.(`${table.file}: ${text}`)
  const roles = Object.values(table.mapping)
  for (const name of table.headers.filter((header) => isRowNumbers(header) && !roles.includes(header))) {
    warn(`the column ${quoted(name)} was taken for row numbers, and left out.`)
  }
  const readings = new Map<string, Reading>()
  const readingOf = (name: string): Reading | undefined => {
    if (isRowNumbers(name) || roles.includes(name) || name.endsWith(countsHeader(''))) return undefined
    if (!readings.has(name)) {
      if (readings.size === 4 * MOST_METRICS)
        throw errorIn(table.file, `there are more than ${MOST_METRICS} columns of scores.`)

      readings.set(name, { rated: metricColumn(name, units.length), pooled: [], hasNumbers: false, hasLabels: false })
    }
    return readings.get(name)
  }
  const [matched, poolUnits, poolKeys] = [new Set<number>(), [] as Unit[], new Set<string>()]
  let [layout, unusable] = [{ headers: [] as string[], columns: [] as (Reading | undefined)[] }, 0]

  for await (const row of table.rows) {
    if (row.headers !== layout.headers) layout = { headers: row.headers, columns: row.headers.map(readingOf) }
    const { item = '', system = onlySystem, pair } = row.values
    const own = (unitsOf.get(`${item}\0${system}`) ?? []).filter(
      (unit) => !pair || !units[unit].pair || units[unit].pair === pair,
    )
    if (own.length === 0) {
      const unit = { item, systems: [system], ...(pair && { pair }) }
      if (nameFault('item', item) || nameFault('system', system) || poolKeys.has(poolKey(unit))) {
        unusable++
        continue
      }
      poolKeys.add(poolKey(unit))
      if (poolUnits.push(unit) > MOST_POOLED)
        throw errorAt(row, `there are more than ${count(MOST_POOLED)} unrated texts.`)
      layout.columns.forEach(
        (reading, at) => reading && (reading.pooled[poolUnits.length - 1] = parseNumber(row.cells[at]?.trim() ?? '')),
      )
      continue
    }
    for (const unit of own) matched.add(unit)
    layout.columns.forEach((reading, at) => {
      const cell = cleanCell(row.cells[at] ?? '')
      const label = reading && options.inWords?.includes(reading.rated.name) ? cell : labelOf?.(cell)
      if (!reading || !cell || (isMissingWord(cell) && !label)) return
      const { rated } = reading
      const value = parseNumber(cell)
      reading.hasLabels ||= label !== undefined
      if (labelOf || reading.hasLabels) for (const unit of own) (rated.words ??= [])[unit] = label ?? cell
      if (!Number.isFinite(value)) return void (reading.word ??= { ...row, cell })
      reading.hasNumbers = true
      const counts = countsIn(row.cells[row.headers.indexOf(countsHeader(rated.name))], rated, row)
      for (const unit of own) {
        if (Math.abs(rated.values[unit] - value) > 1e-9)
          throw errorAt(
            row,
            `item ${quoted(item)}, system ${quoted(system)}, already has another ${quoted(rated.name)}.`,
          )
        setScore(rated, unit, value, counts)
      }
    })
  }

  if (matched.size === 0) {
    const example = units[0] && ` such as item ${quoted(units[0].item)} with system ${quoted(units[0].systems[0])}`
    throw errorIn(table.file, `no row belongs to a rated text${example ?? ''}.`)
  }
  const kept = [...readings.values()].filter((reading) => settle(reading, options.inWords, warn))
  if (kept.length > MOST_METRICS) throw errorIn(table.file, `there are more than ${MOST_METRICS} columns of scores.`)
  if (kept.length === 0 && !options.mayBeEmpty)
    throw errorIn(table.file, 'there is no column of scores besides the item and the system.')
  if (matched.size < units.length)
    warn(`${units.length - matched.size} of the ${units.length} rated texts have no row.`)
  if (unusable > 0)
    warn(`rows of unrated texts that repeat an earlier one or lack a name (${count(unusable)}) were left out.`)
  return { metrics: kept.map(({ rated }) => rated), pool: poolOf(poolUnits, kept) }
}

/** Decides whether a column holds numbers, a judge's words or neither. Labels such as 0 and 1 are both. */
function settle(
  { rated, hasNumbers, hasLabels, word }: Reading,
  inWords: string[] | undefined,
  warn: (text: string) => void,
): boolean {
  const onlyWhole = rated.values.every((value) => Number.isNaN(value) || Number.isInteger(value))
  if (inWords ? inWords.includes(rated.name) : hasLabels && onlyWhole) {
    if (word) rated.values.fill(NaN)
    return true
  }
  delete rated.words
  if (word && hasNumbers) throw errorAt(word, `the ${quoted(rated.name)} ${quoted(word.cell)} is not a number.`)
  if (word) warn(`the column ${quoted(rated.name)} holds no numbers, and was left out.`)
  return hasNumbers
}

function poolOf(units: Unit[], readings: Reading[]): Pool | undefined {
  const metrics = readings
    .filter(({ pooled, word }) => !word && pooled.some(Number.isFinite))
    .map(({ rated: { words, counts, ...info }, pooled }) => ({
      ...info,
      values: Float64Array.from(units, (_, unit) => (Number.isFinite(pooled[unit]) ? pooled[unit] : NaN)),
    }))
  return metrics.length > 0 ? { units, metrics } : undefined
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
