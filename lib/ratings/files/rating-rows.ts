import type { Cell } from '../../formats/write-csv'
import type { Evaluation, Rater, Unit } from '../evaluation'

/** Gives each unit the `pair` of an export. Rows that share it are one judgement, so no made-up one may be a user's. */
export function pairNames({ units }: Evaluation): (unit: number) => string {
  let prefix = ''
  while (units.some(({ pair }) => pair?.startsWith(prefix))) prefix += '_'
  return (unit) => units[unit].pair ?? `${prefix}${unit + 1}`
}

/** The columns of a ratings file. Those on raters are there only if some rater needs them. */
export function ratingHeaders(texts: ('source' | 'output')[], raters: Rater[]): string[] {
  const marks = {
    simulated: raters.some((rater) => rater.simulated),
    rater_is_member: raters.some((rater) => rater.member),
    rater_excluded: raters.some((rater) => rater.excluded !== undefined),
  }
  const needed = Object.entries(marks).flatMap(([header, present]) => (present ? [header] : []))
  return ['item', 'system', 'pair', ...texts, 'rater', 'criterion', 'score', ...needed]
}

/** One rating, as a row for each system that produced the text. */
export function rowsOfRating(
  headers: string[],
  { item, systems, pair, source, output }: Pick<Unit, 'item' | 'systems' | 'pair' | 'source' | 'output'>,
  { rater, criterion, score }: { rater: Rater; criterion: string; score: number },
): Cell[][] {
  const cells: Record<string, Cell> = {
    item,
    pair,
    source,
    output,
    rater: rater.name,
    criterion,
    score,
    simulated: Boolean(rater.simulated),
    rater_is_member: Boolean(rater.member),
    rater_excluded: rater.excluded,
  }
  return systems.map((system) => headers.map((header) => (header === 'system' ? system : cells[header])))
}

/** The ratings of some raters as a long table. */
export function ratingRows(
  evaluation: Evaluation,
  wanted: (rater: Rater) => boolean,
): { headers: string[]; rows: Iterable<Cell[]> } {
  const { units, criteria, raters, ratings } = evaluation
  const pairOf = pairNames(evaluation)
  const texts = (['source', 'output'] as const).filter((text) => units.some((unit) => unit[text] !== undefined))
  const headers = ratingHeaders(texts, raters.filter(wanted))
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
      const unit = { ...units[ratings.unit[row]], pair: pairOf(ratings.unit[row]) }
      const criterion = criteria[ratings.criterion[row]].name
      yield* rowsOfRating(headers, unit, { rater: raters[ratings.rater[row]], criterion, score: ratings.score[row] })
    }
  }
  return { headers, rows: rows() }
}
