import { pairRoles } from '../../formats/read-pairs'
import { referenceColumns } from '../../formats/references'
import { plainName } from '../../formats/roles'
import type { Cell } from '../../formats/write-csv'
import type { RatedCriterion } from '../criterion'
import { byName, type Detail, type Evaluation, type Rater, type Unit } from '../evaluation'
import { labelsCell } from './kinds/category-reader'
import { MIDDLE } from './kinds/comparison-reader'

/** Gives each unit the `pair` of an export. Rows that share it are one judgement, so no made-up one may be a user's. */
export function pairNames({ units }: Pick<Evaluation, 'units'>): (unit: number) => string {
  let prefix = ''
  while (units.some(({ pair }) => pair?.startsWith(prefix))) prefix += '_'
  return (unit) => units[unit].pair ?? `${prefix}${unit + 1}`
}

const unitFields = ['source', 'output', 'references', 'chance', 'round'] as const

/** What the rows of an export can hold, which must be known before the first is written. */
export interface RowContent {
  criteria: RatedCriterion[]
  raters: Rater[]
  /** Those that some unit has. */
  fields: (typeof unitFields)[number][]
  /** The names of the extra columns. */
  columns: string[]
}

export interface ExportedRating {
  rater: Rater
  criterion: string
  score: number
  detail?: Detail
}

const kindHeaders: Partial<Record<RatedCriterion['kind'], string[]>> = {
  comparison: ['screen', 'position', 'rank'],
  spans: ['side', 'start', 'end', 'category', 'severity', 'weight'],
}

/** The cells of an answer: one set of them, or one for each marked span. */
function answerCells(criterion: RatedCriterion, { score, detail = {} }: ExportedRating): Record<string, Cell>[] {
  const { labels = [], spans = [], text, screen, position } = detail
  switch (criterion.kind) {
    case 'scale':
      return [{ score }]
    case 'category':
      return [{ score: labelsCell(labels, criterion.several) }]
    case 'comparison':
      return [
        { screen, position: position === undefined ? null : position + 1, rank: Number.isNaN(score) ? MIDDLE : score },
      ]
    case 'spans':
      return spans.length > 0 ? spans : [{}]
    case 'text':
      return [{ score: text }]
  }
}

/** Headers that a reader would take for a role, even where an export has no such column. */
const readAsRoles = ['source', 'output', pairRoles.source.names, pairRoles.output.names]
  .flat(2)
  .concat(...['simulated', 'rater_is_member', 'rater_excluded', 'criterion_kind', 'sampling_chance', 'sampling_round'])

/** The headers of a ratings file, and the rows of one rating: one for each system that produced the text. */
export function ratingLayout({ criteria, raters, fields, columns }: RowContent): {
  headers: string[]
  rowsOf(unit: Unit, rating: ExportedRating): Cell[][]
} {
  const onlyIf = (needed: Record<string, boolean>) => Object.keys(needed).filter((header) => needed[header])
  const own = [
    ...['item', 'system', 'pair'],
    ...onlyIf({ source: fields.includes('source'), output: fields.includes('output') }),
    ...['rater', 'criterion', 'score'],
    ...onlyIf({
      simulated: raters.some((rater) => rater.simulated),
      rater_is_member: raters.some((rater) => rater.member),
      rater_excluded: raters.some((rater) => rater.excluded !== undefined),
      criterion_kind: criteria.some(({ kind }) => kind !== 'scale'),
    }),
    ...new Set(criteria.flatMap(({ kind }) => kindHeaders[kind] ?? [])),
    ...onlyIf({
      references: fields.includes('references'),
      sampling_chance: fields.includes('chance'),
      sampling_round: fields.includes('round'),
    }),
  ]
  const taken = new Set([...own, ...readAsRoles].map(plainName))
  const clashes = (name: string) =>
    taken.has(plainName(name)) || name.startsWith('columns.') || referenceColumns([name]).length > 0
  const criterionOf = new Map(criteria.map((criterion) => [criterion.name, criterion]))
  return {
    headers: [...own, ...columns.map((name) => (clashes(name) ? `columns.${name}` : name))],
    rowsOf({ item, systems, pair, source, output, references, chance, round, columns: extra = {} }, rating) {
      const { rater } = rating
      const criterion = criterionOf.get(rating.criterion)!
      const cells: Record<string, Cell> = {
        item,
        pair,
        source,
        output,
        rater: rater.name,
        criterion: criterion.name,
        simulated: Boolean(rater.simulated),
        rater_is_member: Boolean(rater.member),
        rater_excluded: rater.excluded,
        criterion_kind: criterion.kind === 'text' && criterion.correction ? 'correction' : criterion.kind,
        references: references?.length ? JSON.stringify(references) : null,
        sampling_chance: chance,
        sampling_round: round,
      }
      const further = columns.map((name) => (Object.hasOwn(extra, name) ? extra[name] : null))
      return systems.flatMap((system) =>
        answerCells(criterion, rating).map((answer) => [
          ...own.map((header) => (header === 'system' ? system : (answer[header] ?? cells[header]))),
          ...further,
        ]),
      )
    },
  }
}

export const columnNames = (units: Unit[]): string[] => [
  ...new Set(units.flatMap(({ columns }) => (columns ? Object.keys(columns) : []))),
]

/** The ratings of some raters as a long table. */
export function ratingRows(
  evaluation: Evaluation,
  wanted: (rater: Rater) => boolean,
): { headers: string[]; rows: Iterable<Cell[]> } {
  const { units, criteria, raters, ratings } = evaluation
  const pairOf = pairNames(evaluation)
  const fields = unitFields.filter((field) => units.some((unit) => unit[field] !== undefined))
  const { headers, rowsOf } = ratingLayout({
    criteria,
    raters: raters.filter(wanted),
    fields,
    columns: columnNames(units),
  })
  const order = ratings.unit
    .map((_, row) => row)
    .filter((row) => wanted(raters[ratings.rater[row]]))
    .sort(
      (a, b) =>
        ratings.unit[a] - ratings.unit[b] ||
        ratings.rater[a] - ratings.rater[b] ||
        ratings.criterion[a] - ratings.criterion[b] ||
        byName(ratings.detail[a]?.screen ?? '', ratings.detail[b]?.screen ?? ''),
    )

  function* rows() {
    for (const row of order) {
      const unit = { ...units[ratings.unit[row]], pair: pairOf(ratings.unit[row]) }
      const criterion = criteria[ratings.criterion[row]].name
      yield* rowsOf(unit, {
        rater: raters[ratings.rater[row]],
        criterion,
        score: ratings.score[row],
        detail: ratings.detail[row],
      })
    }
  }
  return { headers, rows: rows() }
}
