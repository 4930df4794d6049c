import { quoted } from '../../formats/place'
import { listOf } from '../../stats/format'
import { withoutColumns } from '../columns-as-scores'
import type { Evaluation } from '../evaluation'
import { columnNames } from '../files/rating-rows'

const PERSONAL_HEADER =
  /rater|annotator|worker|participant|reviewer|respondent|recipient|prolific|assignment|completed.?by|e-?mail|^ip\b|ip.?address|latitude|longitude|(user|first|last|full).?name|^name$/i

/** Whether a column's values and the raters of its texts go together one to one, as an address or a desk would. */
function standsForRaters({ units, ratings }: Evaluation, name: string): boolean {
  const [raterOf, valueOf] = [new Map<string, number>(), new Map<number, string>()]
  const fits = ratings.unit.every((unit, row) => {
    const [value, rater] = [units[unit].columns?.[name], ratings.rater[row]]
    if (value === undefined) return true
    const agrees = (raterOf.get(value) ?? rater) === rater && (valueOf.get(rater) ?? value) === value
    raterOf.set(value, rater)
    valueOf.set(rater, value)
    return agrees
  })
  return fits && raterOf.size > 2
}

/** Viewers see extra columns, and where each text has one rater, a column can say who that was. */
export function withoutPersonalColumns(evaluation: Evaluation): Evaluation {
  const { about, units, raters } = evaluation
  const names = new Set(raters.map(({ name }) => name).filter((name) => name.length > 2))
  const personal = columnNames(units).filter(
    (name) =>
      PERSONAL_HEADER.test(name) ||
      standsForRaters(evaluation, name) ||
      units.some(({ columns }) => names.has(columns?.[name] ?? '') && Number.isNaN(Number(columns?.[name]))),
  )
  if (personal.length === 0) return evaluation
  const note = `Columns that could tell who a rater is were left out: ${listOf(personal.map(quoted))}.`
  return { ...withoutColumns(evaluation, personal), about: { ...about, notes: [...about.notes, note] } }
}
