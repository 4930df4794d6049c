import { z } from 'zod'
import { nameField, pageFields, type Page } from '@/core/fields'
import { SEARCH_RULE, searchPatterns } from '@/core/search-patterns'
import type { AnalysisOptions } from '../../ratings/analysis-options'
import { asScale } from '../../ratings/as-scale'
import { ratedSpanSchema, unitSchema, type Evaluation } from '../../ratings/evaluation'
import { naturally } from '../../stats/format'
import { counts } from '../criterion-panel'
import { hasNumbers, withEditRates } from '../edit-rates'
import { columnFilter } from '../slices/column-values'
import { dispute, missedBy, otherAnswers, otherAnswerSchema, winShare, type OtherAnswer } from './other-answers'

export const textFilter = z.object({
  system: nameField.optional(),
  item: nameField.optional(),
  raters: z.array(nameField).max(2).default([]).describe('Only texts that all of these raters rated.'),
  criterion: nameField.optional().describe('The criterion that `low`, `high`, `raters` and `sort` look at.'),
  low: z.coerce.number().optional().describe('With `high`: only texts with a rating in this range.'),
  high: z.coerce.number().optional(),
  below: z.coerce.number().optional().describe('In place of `high`, for a range without its upper end.'),
  labels: z
    .array(z.string().max(200))
    .max(2)
    .default([])
    .describe('Only texts with all of these: labels, categories or severities of marks, or `won`, `tied` and `lost`.'),
  against: nameField.optional().describe('Only texts that were compared with one of this system.'),
  missed: nameField
    .optional()
    .describe('Only texts on which this metric contradicts most raters’ label or preference.'),
  column: z
    .string()
    .max(2000)
    .optional()
    .describe('`NAME=VALUE`: only texts with this value, or slice, of a further column.'),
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
          ratings: z.array(
            z.object({
              rater: z.string(),
              score: z.number(),
              spans: z.array(ratedSpanSchema).optional(),
              text: z.string().optional().describe('A correction, whose TER is the score.'),
            }),
          ),
        }),
      )
      .describe('In raw points, for each criterion that has ratings.'),
    answers: z
      .array(z.object({ criterion: z.string(), answers: z.array(otherAnswerSchema) }))
      .describe('For each criterion that is answered with labels, comparisons or words.'),
    scores: z.record(z.string(), z.number().nullable()),
    words: z.record(z.string(), z.string()).describe('The answers of judges that answer in words.'),
  })
  .meta({ id: 'RatedText' })
export type RatedText = z.output<typeof ratedTextSchema>

/** By criterion and then by unit. A criterion that gives texts a number has none. */
type Answers = (Map<number, OtherAnswer[]> | undefined)[]

const answersIn = (evaluation: Evaluation, options: AnalysisOptions): Answers =>
  evaluation.criteria.map((_, at) => (hasNumbers(evaluation, at) ? undefined : otherAnswers(evaluation, at, options)))

/** Some units with their ratings and scores, in the order given. */
export function describeUnits(
  evaluation: Evaluation,
  options: AnalysisOptions,
  wanted: number[],
  others = answersIn(evaluation, options),
): RatedText[] {
  const { units, criteria, raters, ratings, metrics } = evaluation
  const counted = counts(evaluation, options)
  const rowsOf = new Map(wanted.map((unit) => [unit, [] as number[]]))
  ratings.unit.forEach((unit, row) => counted(row) && rowsOf.get(unit)?.push(row))
  return wanted.map((unit) => ({
    ...units[unit],
    criteria: criteria.flatMap(({ name }, criterion) => {
      if (others[criterion]) return []
      const rows = rowsOf.get(unit)!.filter((row) => ratings.criterion[row] === criterion)
      const given = rows
        .sort((a, b) => ratings.rater[a] - ratings.rater[b])
        .map((row) => ({ rater: raters[ratings.rater[row]].name, score: ratings.score[row], ...ratings.detail[row] }))
      const mean = given.reduce((sum, { score }) => sum + score, 0) / given.length
      return given.length > 0 ? [{ criterion: name, mean, ratings: given }] : []
    }),
    answers: criteria.flatMap(({ name }, criterion) => {
      const answers = others[criterion]?.get(unit)?.map(({ opponent: _, ...answer }) => answer)
      return answers?.length ? [{ criterion: name, answers }] : []
    }),
    words: Object.fromEntries(
      metrics.flatMap(({ name, words }) => (words?.[unit] === undefined ? [] : [[name, words[unit]]])),
    ),
    scores: Object.fromEntries(
      metrics.map(({ name, values }) => [name, Number.isNaN(values[unit]) ? null : values[unit]]),
    ),
  }))
}

/** The texts behind a cell or a point of the dashboard. */
export function ratedTexts(
  given: Evaluation,
  options: AnalysisOptions,
  filter: z.output<typeof textFilter>,
): Page<RatedText> {
  const evaluation = withEditRates(given)
  const { units, criteria, raters, ratings, metrics } = evaluation
  const { system, item, low = -Infinity, high = Infinity, below = Infinity, sort, offset, limit } = filter
  const counted = counts(evaluation, options)
  const scales = criteria.map((_, criterion) => asScale(evaluation, criterion))
  const others = answersIn(evaluation, options)
  const [n, sum, squares, disputes] = [0, 1, 2, 3].map(() => new Float64Array(units.length))
  const [inRange, ratedBy, labelled] = [0, 1, 2].map(() => new Uint8Array(units.length))
  const note = (unit: number, rater: string | undefined, labels: (string | undefined)[]) => {
    filter.raters.forEach((wanted, bit) => (ratedBy[unit] |= Number(wanted === rater) << bit))
    filter.labels.forEach((wanted, bit) => (labelled[unit] |= Number(labels.includes(wanted)) << bit))
  }
  const aboutNumbers = [filter.low, filter.high, filter.below].some((end) => end !== undefined)
  const aboutOthers = filter.against !== undefined || filter.missed !== undefined
  ratings.unit.forEach((unit, row) => {
    const { name, min, max, lowerIsBetter } = scales[ratings.criterion[row]]
    if (aboutOthers || others[ratings.criterion[row]]) return
    if (!counted(row) || (filter.criterion !== undefined && filter.criterion !== name)) return
    const score = ratings.score[row]
    // From 0 (worst) to 1 (best), so that criteria with different scales can be sorted together.
    const share = (lowerIsBetter ? max - score : score - min) / (max - min || 1)
    n[unit]++
    sum[unit] += share
    squares[unit] += share ** 2
    if (score >= low && score <= high && score < below) inRange[unit] = 1
    const marks = ratings.detail[row]?.spans ?? []
    note(
      unit,
      raters[ratings.rater[row]].name,
      marks.flatMap(({ category, severity }) => [category, severity]),
    )
  })
  const missed = metrics.find(({ name }) => name === filter.missed)
  others.forEach((answers, criterion) => {
    if (!answers || aboutNumbers || (filter.criterion ?? criteria[criterion].name) !== criteria[criterion].name) return
    const narrow = missed ? missedBy(missed, criteria[criterion], answers) : undefined
    for (const [unit, all] of answers) {
      const met = all.filter(({ against }) => filter.against === undefined || against?.systems.includes(filter.against))
      const own = narrow?.(unit, met) ?? met
      // The page then shows only the answers that it was asked for.
      answers.set(unit, own)
      if (own.length > 0) inRange[unit] = 1
      for (const { rater, labels = [], outcome } of own) note(unit, rater, [...labels, outcome])
      disputes[unit] += dispute(own)
      const share = winShare(own)
      if (Number.isNaN(share)) continue
      n[unit]++
      sum[unit] += share
      squares[unit] += share ** 2
    }
  })

  const terms = searchPatterns(filter.search).map((pattern) => new RegExp(pattern))
  const inColumn = filter.column === undefined ? () => true : columnFilter(units, filter.column)
  const matches = [...units.keys()].filter(
    (unit) =>
      inRange[unit] &&
      ratedBy[unit] === 2 ** filter.raters.length - 1 &&
      labelled[unit] === 2 ** filter.labels.length - 1 &&
      (system === undefined || units[unit].systems.includes(system)) &&
      inColumn(units[unit]) &&
      (item === undefined || units[unit].item === item) &&
      terms.every((term) => [units[unit].source, units[unit].output].some((text) => text && term.test(text))),
  )
  const mean = (unit: number) => (n[unit] > 0 ? sum[unit] / n[unit] : 0.5)
  const variance = (unit: number) => disputes[unit] + (n[unit] > 0 ? squares[unit] / n[unit] - mean(unit) ** 2 : 0)
  const orders = {
    item: (a: number, b: number) => naturally(units[a].item, units[b].item),
    best: (a: number, b: number) => mean(b) - mean(a),
    worst: (a: number, b: number) => mean(a) - mean(b),
    disputed: (a: number, b: number) => variance(b) - variance(a),
  }
  const shown = matches.sort(orders[sort]).slice(offset, offset + limit)
  return { items: describeUnits(evaluation, options, shown, others), total: matches.length, offset, limit }
}
