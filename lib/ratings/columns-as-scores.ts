import { ParaPanelError } from '@/core/error'
import { isMissingWord, parseNumber } from '../formats/parse-number'
import { quoted } from '../formats/place'
import { findColumns } from '../formats/roles'
import type { Evaluation } from './evaluation'
import { columnNames } from './files/rating-rows'
import { mergeScores } from './merge-scores'
import { metricColumn } from './metric-column'

/** Turns extra columns of a ratings file into a researcher's own scores. */
export function columnsAsScores(evaluation: Evaluation, wanted: string[]): Evaluation {
  if (wanted.length === 0) return evaluation
  const { units, about } = evaluation
  const known = columnNames(units)
  const metrics = wanted.map((given) => {
    const name = known[findColumns(known, given)[0]]
    if (name === undefined) {
      const rest = known.length > 0 ? `Those that are: ${known.map(quoted).join(', ')}.` : 'The file has none.'
      throw new ParaPanelError(
        'invalid',
        `${about.title}: ${quoted(given)} is not an extra column with one value for each text. ${rest}`,
      )
    }
    const values = Float64Array.from(units, ({ item, columns }) => {
      const cell = columns?.[name]
      if (cell === undefined || isMissingWord(cell)) return NaN
      if (Number.isFinite(parseNumber(cell))) return parseNumber(cell)
      throw new ParaPanelError(
        'invalid',
        `${about.title}: the ${quoted(name)} ${quoted(cell)} of item ${quoted(item)} is not a number.`,
      )
    })
    return { ...metricColumn(name, 0), values }
  })
  return mergeScores(
    withoutColumns(
      evaluation,
      metrics.map(({ name }) => name),
    ),
    { metrics },
  ).evaluation
}

export const withoutColumns = (evaluation: Evaluation, names: string[]): Evaluation => ({
  ...evaluation,
  units: evaluation.units.map(({ columns = {}, ...unit }) => {
    const kept = Object.entries(columns).filter(([name]) => !names.includes(name))
    return kept.length > 0 ? { ...unit, columns: Object.fromEntries(kept) } : unit
  }),
})
