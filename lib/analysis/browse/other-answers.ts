import { z } from 'zod'
import { groupBy } from '@/core/group-by'
import type { AnalysisOptions } from '../../ratings/analysis-options'
import type { RatedCriterion } from '../../ratings/criterion'
import { byName, type Evaluation, type MetricColumn } from '../../ratings/evaluation'
import { answeredUnits } from '../answered-units'
import { judgeLabels } from '../category/judge-labels'
import { metricChoice } from '../comparison/metric-choice'
import { judgedPairs } from '../judged-pairs'
import { tallyOf } from '../nominal-agreement'

export const otherAnswerSchema = z
  .object({
    rater: z.string().optional().describe('Absent from the tie of systems that wrote the same text.'),
    labels: z.array(z.string()).optional(),
    text: z.string().optional(),
    outcome: z.enum(['won', 'tied', 'lost']).optional().describe('Of a comparison with the text in `against`.'),
    against: z.object({ systems: z.array(z.string()), output: z.string().optional() }).optional(),
  })
  .meta({ id: 'OtherAnswer' })

/** An answer that is no number. `opponent` is the unit that `against` describes. */
export type OtherAnswer = z.output<typeof otherAnswerSchema> & { opponent?: number }

const outcomeOf = (share: number) => (share === 1 ? 'won' : share === 0 ? 'lost' : 'tied')

/** By unit, the answers to a criterion that gives texts no number. A judged pair is an answer for both its texts. */
export function otherAnswers(
  evaluation: Evaluation,
  criterion: number,
  options: AnalysisOptions,
): Map<number, OtherAnswer[]> {
  const { criteria, raters, ratings, units } = evaluation
  if (criteria[criterion].kind !== 'comparison') {
    const answerIn = (row: number) => {
      const { labels, text } = ratings.detail[row] ?? {}
      return { rater: raters[ratings.rater[row]].name, labels, text }
    }
    return new Map(answeredUnits(evaluation, criterion, options).map(({ unit, rows }) => [unit, rows.map(answerIn)]))
  }

  const answers = new Map<number, OtherAnswer[]>()
  const add = (unit: number, opponent: number, share: number, rater?: string) => {
    const { systems, output } = units[opponent]
    const own = answers.get(unit) ?? answers.set(unit, []).get(unit)!
    own.push({ rater, outcome: outcomeOf(share), against: { systems, output }, opponent })
  }
  const { pairs, systemPairs } = judgedPairs(evaluation, criterion, options)
  for (const { first, second, outcome, rater } of pairs) {
    if (first === second) continue
    add(first, second, outcome, raters[rater].name)
    add(second, first, 1 - outcome, raters[rater].name)
  }
  const shared = new Set(systemPairs.filter(({ rater }) => rater === undefined).map(({ first }) => first))
  for (const unit of shared) add(unit, unit, 0.5)
  for (const own of answers.values())
    own.sort((a, b) => a.opponent! - b.opponent! || byName(a.rater ?? '', b.rater ?? ''))
  return answers
}

/** The share of its pairs that a text won, a tie counting as a half. NaN for answers of another kind. */
export function winShare(answers: OtherAnswer[]): number {
  const judged = answers.filter(({ outcome, rater }) => outcome && rater !== undefined)
  return (
    judged.reduce((sum, { outcome }) => sum + Number(outcome === 'won') + Number(outcome === 'tied') / 2, 0) /
    judged.length
  )
}

/** How far raters disagree, from 0 to about a quarter, so that it sorts beside the variance of ratings on 0..1. */
export function dispute(answers: OtherAnswer[]): number {
  const questions = [...groupBy(answers, ({ opponent }) => opponent).values()].filter(({ length }) => length > 1)
  const each = questions.map((own) => {
    const alike = tallyOf(own.map(({ outcome, labels }) => outcome ?? labels?.join('\0')))
    return (1 - [...alike.values()].reduce((sum, count) => sum + (count / own.length) ** 2, 0)) / 2
  })
  return each.reduce((sum, value) => sum + value, 0) / (each.length || 1)
}

/** The answers that a metric contradicts: all of a text's, or those against one opponent, if most of them differ. */
export function missedBy(
  metric: MetricColumn,
  criterion: RatedCriterion,
  answers: Map<number, OtherAnswer[]>,
): (unit: number, own: OtherAnswer[]) => OtherAnswer[] {
  const labels = [...new Set([...answers.values()].flatMap((own) => own.flatMap(({ labels = [] }) => labels)))]
  const choiceOf = metricChoice(metric, criterion)
  const labelsOf = judgeLabels(metric, labels)
  return (unit, own) =>
    [...groupBy(own, ({ opponent }) => opponent)].flatMap(([opponent, given]) => {
      // Each pair is listed once, under the text that people preferred.
      if (opponent !== undefined) return winShare(given) > 0.5 && choiceOf(unit, opponent) === 0 ? given : []
      const said = labelsOf(unit)
      const same = given.filter(
        ({ labels: chosen }) =>
          chosen?.length === said?.length && said?.every((label) => chosen?.includes(labels[label])),
      )
      return said !== undefined && 2 * same.length < given.length ? given : []
    })
}
