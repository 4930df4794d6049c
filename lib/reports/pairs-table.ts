import { criterionPanel } from '../analysis/criterion-panel'
import type { ScaleResults } from '../analysis/report'
import type { Evaluation } from '../ratings/evaluation'
import { count, naturally, scoreDigits } from '../stats/format'
import { tieKey } from '../stats/levels'
import { figure, headed, type Table } from './table'

/**
 * Single pairs with their scores and normalised ratings, as Table 1 of the sentence-paraphrase paper. If there are
 * more than `most`, the ones shown are evenly spaced from the best rated to the worst, so nobody picked them.
 */
export function pairsTable(evaluation: Evaluation, { options }: ScaleResults, most: number): Table {
  const { units, criteria, metrics } = evaluation
  const normalize = options.normalize === 'z' ? 'z' : 'unit'
  const ratings = criteria.map((_, criterion) => {
    const { panel, means } = criterionPanel(evaluation, criterion, { ...options, normalize })
    const byUnit = new Float64Array(units.length).fill(NaN)
    panel.unitId.forEach((unit, at) => (byUnit[unit] = means[at]))
    return byUnit
  })
  const overall = units.map((_, unit) => {
    const own = ratings.map((column) => column[unit]).filter((mean) => !Number.isNaN(mean))
    return own.reduce((sum, mean) => sum + mean, 0) / own.length
  })
  const rated = [...units.keys()].filter((unit) => !Number.isNaN(overall[unit]))
  const sampled = rated.length > most
  if (sampled) rated.sort((a, b) => overall[b] - overall[a])
  const shown = sampled
    ? Array.from({ length: most }, (_, at) => rated[Math.round((at * (rated.length - 1)) / (most - 1 || 1))])
    : rated
  shown.sort(
    (a, b) => (sampled ? tieKey(overall[b]) - tieKey(overall[a]) : 0) || naturally(units[a].item, units[b].item),
  )

  const digits = metrics.map(({ values }) => scoreDigits(shown.map((unit) => values[unit])))
  const choice = sampled
    ? ` These ${count(most)} of the ${count(rated.length)} pairs are evenly spaced from the best rated to the worst.`
    : ''
  return {
    title: 'Pairs with automatic scores and ratings',
    caption: `Mean ratings are ${normalize === 'z' ? 'z-scores per rater' : 'mapped to 0..1'}.${choice}`,
    columns: [
      ...headed('Item', 'System'),
      ...['Source', 'Output'].map((header) => ({ header, prose: true })),
      ...headed(...[...metrics, ...criteria].map(({ label }) => label)),
    ],
    rows: shown.map((unit) => [
      ...[units[unit].item, units[unit].systems.join(', '), units[unit].source ?? null, units[unit].output ?? null],
      ...metrics.map(({ values }, at) => figure(values[unit], digits[at])),
      ...ratings.map((column) => figure(column[unit])),
    ]),
  }
}
