import type { Cell } from '../../formats/write-csv'
import type { Evaluation, Rater } from '../evaluation/evaluation'

/** Gives each unit the `pair` of an export. Rows that share it are one judgement, so no made-up one may be a user's. */
export function pairNames({ units }: Evaluation): (unit: number) => string {
  let prefix = ''
  while (units.some(({ pair }) => pair?.startsWith(prefix))) prefix += '_'
  return (unit) => units[unit].pair ?? `${prefix}${unit + 1}`
}

/** The ratings of some raters as a long table, with a row for each system that produced the text. */
export function ratingRows(
  evaluation: Evaluation,
  wanted: (rater: Rater) => boolean,
): { headers: string[]; rows: Iterable<Cell[]> } {
  const { units, criteria, raters, ratings } = evaluation
  const pairOf = pairNames(evaluation)
  const chosen = raters.filter(wanted)
  const when = (present: unknown, header: string) => (present ? [header] : [])
  const headers = [
    ...['item', 'system', 'pair'],
    ...when(
      units.some((unit) => unit.source !== undefined),
      'source',
    ),
    ...when(
      units.some((unit) => unit.output !== undefined),
      'output',
    ),
    ...['rater', 'criterion', 'score'],
    ...when(
      chosen.some((rater) => rater.simulated),
      'simulated',
    ),
    ...when(
      chosen.some((rater) => rater.member),
      'rater_is_member',
    ),
    ...when(
      chosen.some((rater) => rater.excluded !== undefined),
      'rater_excluded',
    ),
  ]
  const order = ratings.unit
    .map((_, row) => row)
    .filter((row) => wanted(raters[ratings.rater[row]]))
    .sort(
      (a, b) =>
        ratings.unit[a] - ratings.unit[b] ||
        ratings.rater[a] - ratings.rater[b] ||
        ratings.criterion[a] - ratings.criterion[b],
    )

  function* rows() {
    for (const row of order) {
      const { item, systems, source, output } = units[ratings.unit[row]]
      const rater = raters[ratings.rater[row]]
      const cells: Record<string, Cell> = {
        item,
        pair: pairOf(ratings.unit[row]),
        source,
        output,
        rater: rater.name,
        criterion: criteria[ratings.criterion[row]].name,
        score: ratings.score[row],
        simulated: Boolean(rater.simulated),
        rater_is_member: Boolean(rater.member),
        rater_excluded: rater.excluded,
      }
      for (const system of systems) yield headers.map((header) => (header === 'system' ? system : cells[header]))
    }
  }
  return { headers, rows: rows() }
}
