import { ParaPanelError } from '@/core/error'
import { otherAnswers, winShare, type OtherAnswer } from '../analysis/browse/other-answers'
import { criterionPanel } from '../analysis/criterion-panel'
import { hasNumbers, withEditRates } from '../analysis/edit-rates'
import { tallyOf } from '../analysis/nominal-agreement'
import type { ScaleResults } from '../analysis/report'
import { cellOf } from '../analysis/slices/column-values'
import { asScale } from '../ratings/as-scale'
import type { Evaluation } from '../ratings/evaluation'
import { count, naturally, scoreDigits } from '../stats/format'
import { tieKey } from '../stats/levels'
import { figure, headed, type Table } from './table'
import { directed } from './words/systems'

const LONGEST_UNWRAPPED = 30

function wordsOf(answers: OtherAnswer[] = []): string | null {
  const labels = [...tallyOf(answers.flatMap(({ labels = [] }) => labels))].sort(([, a], [, b]) => b - a)
  const written = answers.flatMap(({ text }) => text || [])
  return [...labels.map(([label, raters]) => `${label} (${raters})`), ...written].join(' | ') || null
}

interface PairsWanted {
  most: number
  /** Only the pairs of these. */
  items?: string[]
  /** References and further columns are then left out unless they are chosen. */
  forPaper?: boolean
}

/**
 * Single pairs with their scores and normalised ratings, as Table 1 of the sentence-paraphrase paper. If there are
 * more than `most`, the ones shown are evenly spaced from the best rated to the worst, so nobody picked them.
 */
export function pairsTable(
  given: Evaluation,
  { options, columns }: ScaleResults,
  { most, items, forPaper }: PairsWanted,
): Table {
  const evaluation = withEditRates(given)
  const { units, criteria, metrics } = evaluation
  const normalize = options.normalize === 'z' ? 'z' : 'unit'
  const others = criteria.map((_, at) =>
    hasNumbers(evaluation, at) ? undefined : otherAnswers(evaluation, at, options),
  )
  const ratings = criteria.map((_, criterion) => {
    const answers = others[criterion]
    if (answers) return Float64Array.from(units, (_, unit) => winShare(answers.get(unit) ?? []))
    const { panel, means } = criterionPanel(evaluation, criterion, { ...options, normalize })
    const byUnit = new Float64Array(units.length).fill(NaN)
    panel.unitId.forEach((unit, at) => (byUnit[unit] = means[at]))
    return byUnit
  })
  // So that a higher number is a better text on every criterion.
  const turned = criteria.map((_, at) => !others[at] && asScale(evaluation, at).lowerIsBetter)
  const overall = units.map((_, unit) => {
    const own = ratings
      .map((column, at) => (turned[at] ? Number(normalize === 'unit') - column[unit] : column[unit]))
      .filter((mean) => !Number.isNaN(mean))
    if (own.length === 0 && others.some((answers) => answers?.has(unit))) return 0.5
    return own.reduce((sum, mean) => sum + mean, 0) / own.length
  })
  const rated = [...units.keys()].filter(
    (unit) => !Number.isNaN(overall[unit]) && (!items || items.includes(units[unit].item)),
  )
  const unknown = items?.find((item) => !rated.some((unit) => units[unit].item === item))
  if (unknown !== undefined) throw new ParaPanelError('invalid', `No rated text belongs to the item “${unknown}”.`)
  const sampled = !items && rated.length > most
  if (sampled) rated.sort((a, b) => overall[b] - overall[a])
  const shown = sampled
    ? Array.from({ length: most }, (_, at) => rated[Math.round((at * (rated.length - 1)) / (most - 1 || 1))])
    : rated
  shown.sort(
    (a, b) => (sampled ? tieKey(overall[b]) - tieKey(overall[a]) : 0) || naturally(units[a].item, units[b].item),
  )

  const digits = metrics.map(({ values }) => scoreDigits(shown.map((unit) => values[unit])))
  const readings = [
    others.includes(undefined) && `Mean ratings are ${normalize === 'z' ? 'z-scores per rater' : 'mapped to 0..1'}.`,
    turned.includes(true) && 'An arrow (↓) marks where lower is better.',
    criteria.some(({ kind }) => kind === 'comparison') && 'A comparison gives the share of its pairs that a text won.',
    criteria.some(({ kind }) => kind === 'category') && 'Each label comes with the number of raters who chose it.',
  ]
  const inWords = criteria.map(({ kind }, at) => kind !== 'comparison' && others[at] !== undefined)
  const referenced = units.some(({ references }) => references?.length)
  const ranked = ratings.some((column) => column.some((value) => !Number.isNaN(value)))
  const choice = sampled
    ? ` These ${count(most)} of the ${count(rated.length)} pairs are evenly spaced${ranked ? ' from the best rated to the worst' : ''}.`
    : ''
  return {
    title: 'Pairs with automatic scores and ratings',
    caption: readings.filter(Boolean).join(' ') + choice,
    columns: [
      ...headed('Item', 'System'),
      ...['Source', 'Output'].map((header) => ({ header, prose: true })),
      ...metrics.map(({ name, label }) => ({ name, header: label })),
      ...criteria.map(({ name, label }, at) => ({
        name,
        header: directed({ label, lowerIsBetter: turned[at] }),
        prose: inWords[at] || undefined,
      })),
      ...(referenced ? [{ header: 'Reference', prose: true, optional: forPaper }] : []),
      ...columns.map(({ name }) => ({
        header: name,
        prose: shown.some((unit) => cellOf(units[unit], name).length > LONGEST_UNWRAPPED) || undefined,
        optional: forPaper && !options.by?.includes(name),
      })),
    ],
    rows: shown.map((unit) => [
      ...[units[unit].item, units[unit].systems.join(', '), units[unit].source ?? null, units[unit].output ?? null],
      ...metrics.map(({ values, words }, at) => words?.[unit] ?? figure(values[unit], digits[at])),
      ...ratings.map((column, at) => (inWords[at] ? wordsOf(others[at]!.get(unit)) : figure(column[unit]))),
      ...(referenced ? [units[unit].references?.join(' | ') || null] : []),
      ...columns.map(({ name }) => cellOf(units[unit], name) || null),
    ]),
  }
}
