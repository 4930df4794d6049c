import { z } from 'zod'
import { nameField, pageFields, type Page } from '@/core/fields'
import { SEARCH_RULE, searchPatterns } from '@/core/search-patterns'
import type { AnalysisOptions } from '../../ratings/analysis-options'
import { asScale } from '../../ratings/as-scale'
import { unitSchema, type Evaluation } from '../../ratings/evaluation'
import { naturally } from '../../stats/format'
import { counts } from '../criterion-panel'

export const textFilter = z.object({
  system: nameField.optional(),
  item: nameField.optional(),
  raters: z.array(nameField).max(2).default([]).describe('Only texts that all of these raters rated.'),
  criterion: nameField.optional().describe('The criterion that `low`, `high`, `raters` and `sort` look at.'),
  low: z.coerce.number().optional().describe('With `high`: only texts with a rating in this range.'),
  high: z.coerce.number().optional(),
  below: z.coerce.number().optional().describe('In place of `high`, for a range without its upper end.'),
  search: z.string().max(200).optional().describe(SEARCH_RULE),
  sort: z.enum(['item', 'best', 'worst', 'disputed']).default('item'),
  ...pageFields,
})

export const ratedTextSchema = unitSchema
  .extend({
    criteria: z
      .array(
        z.object({
          criterion: z.string(),
          mean: z.number(),
          ratings: z.array(z.object({ rater: z.string(), score: z.number() })),
        }),
      )
      .describe('In raw points, for each criterion that has ratings.'),
    scores: z.record(z.string(), z.number().nullable()),
  })
  .meta({ id: 'RatedText' })
export type RatedText = z.output<typeof ratedTextSchema>

/** Some units with their ratings and scores, in the order given. */
export function describeUnits(evaluation: Evaluation, options: AnalysisOptions, wanted: number[]): RatedText[] {
  const { units, criteria, raters, ratings, metrics } = evaluation
  const counted = counts(evaluation, options)
  const rowsOf = new Map(wanted.map((unit) => [unit, [] as number[]]))
  ratings.unit.forEach((unit, row) => counted(row) && rowsOf.get(unit)?.push(row))
  return wanted.map((unit) => ({
    ...units[unit],
    criteria: criteria.flatMap(({ name }, criterion) => {
      const rows = rowsOf.get(unit)!.filter((row) => ratings.criterion[row] === criterion)
      const given = rows
        .sort((a, b) => ratings.rater[a] - ratings.rater[b])
        .map((row) => ({ rater: raters[ratings.rater[row]].name, score: ratings.score[row] }))
      const mean = given.reduce((sum, { score }) => sum + score, 0) / given.length
      return given.length > 0 ? [{ criterion: name, mean, ratings: given }] : []
    }),
    scores: Object.fromEntries(
      metrics.map(({ name, values }) => [name, Number.isNaN(values[unit]) ? null : values[unit]]),
    ),
  }))
}

/** The texts behind a cell or a point of the dashboard. */
export function ratedTexts(
  evaluation: Evaluation,
  options: AnalysisOptions,
  filter: z.output<typeof textFilter>,
): Page<RatedText> {
  const { units, criteria, raters, ratings } = evaluation
  const { system, item, low = -Infinity, high = Infinity, below = Infinity, sort, offset, limit } = filter
  const counted = counts(evaluation, options)
  const scales = criteria.map((_, criterion) => asScale(evaluation, criterion))
  const [n, sum, squares] = [0, 1, 2].map(() => new Float64Array(units.length))
  const [inRange, ratedBy] = [new Uint8Array(units.length), new Uint8Array(units.length)]
  ratings.unit.forEach((unit, row) => {
    const { name, min, max, lowerIsBetter } = scales[ratings.criterion[row]]
    if (!counted(row) || (filter.criterion !== undefined && filter.criterion !== name)) return
    const score = ratings.score[row]
    // From 0 (worst) to 1 (best), so that criteria with different scales can be sorted together.
    const share = (lowerIsBetter ? max - score : score - min) / (max - min || 1)
    n[unit]++
    sum[unit] += share
    squares[unit] += share ** 2
    if (score >= low && score <= high && score < below) inRange[unit] = 1
    filter.raters.forEach((rater, bit) => (ratedBy[unit] |= Number(rater === raters[ratings.rater[row]].name) << bit))
  })

  const terms = searchPatterns(filter.search).map((pattern) => new RegExp(pattern))
  const matches = [...units.keys()].filter(
    (unit) =>
      inRange[unit] &&
      ratedBy[unit] === 2 ** filter.raters.length - 1 &&
      (system === undefined || units[unit].systems.includes(system)) &&
      (item === undefined || units[unit].item === item) &&
      terms.every((term) => [units[unit].source, units[unit].output].some((text) => text && term.test(text))),
  )
  const mean = (unit: number) => sum[unit] / n[unit]
  const variance = (unit: number) => squares[unit] / n[unit] - mean(unit) ** 2
  const orders = {
    item: (a: number, b: number) => naturally(units[a].item, units[b].item),
    best: (a: number, b: number) => mean(b) - mean(a),
    worst: (a: number, b: number) => mean(a) - mean(b),
    disputed: (a: number, b: number) => variance(b) - variance(a),
  }
  const shown = matches.sort(orders[sort]).slice(offset, offset + limit)
  return { items: describeUnits(evaluation, options, shown), total: matches.length, offset, limit }
}
