import type { ComparisonReport } from '../../analysis/kind-reports'
import type { ScaleResults } from '../../analysis/report'
import { count, estimate, naturally, plural } from '../../stats/format'
import { tieKey } from '../../stats/levels'
import { estimated, headed, isFigure, probability, whole, type Cell, type Table } from '../table'
import { inPercent, readPreference } from '../words/kinds'
import { metricLabel } from '../words/metric-label'
import type { KindWriter } from './kind-writer'
import { agreementInWords, nominalAgreementTable, perCriterion, WILSON } from './nominal-tables'

/** Beyond this, letters are longer than the numbers they stand beside. */
const MOST_LETTERS = 4

function standingsTable({ label, systems, agreement, firstChosen }: ComparisonReport): Table {
  const lettered =
    systems.some(({ groups }) => groups) && systems.every(({ groups = [] }) => groups.length <= MOST_LETTERS)
  const letters = lettered
    ? ' Systems that share a letter do not differ significantly (Holm’s correction, p < 0.05).'
    : ''
  const intervals = ', with 95% intervals over sources'
  const best = (name: 'bestWorst' | 'strength') =>
    systems.reduce((most, system) => Math.max(most, tieKey(system[name].value ?? -Infinity)), -Infinity)
  const highest = { bestWorst: best('bestWorst'), strength: best('strength') }
  const alpha = agreement['alpha-nominal']
  const besides = [
    alpha && alpha.value !== null && ` Krippendorff’s alpha is ${estimate(alpha)}.`,
    firstChosen.value !== null &&
      ` The text shown first won ${estimate(inPercent(firstChosen), 1)} percent of the decided pairs.`,
  ]
  return {
    title: `Comparisons: ${label}`,
    caption: `Each system’s record in pairs of outputs${intervals}. The win rate counts a tie as half a win, best-worst is 100 (wins - losses) / pairs, and the strength is Bradley-Terry’s on the natural-log scale.${letters}${besides.filter(Boolean).join('')}`,
    explains: { intervals, letters },
    columns: [
      ...headed('System', 'Wins', 'Ties', 'Losses', 'Win rate (%)'),
      ...['Best-worst', 'Strength'].map((header) => ({ header, best: 'highest' as const })),
    ],
    rows: systems.map((standing) => {
      const { system, wins, ties, losses, winRate, strength, groups } = standing
      const ranking = strength.value === null ? 'bestWorst' : 'strength'
      const scores = (['bestWorst', 'strength'] as const).map((name) => {
        const cell = estimated(standing[name], name === 'strength' ? 2 : 1)
        if (!isFigure(cell)) return null
        const bold = tieKey(cell.value) === highest[name]
        return { ...cell, bold, letters: lettered && name === ranking ? groups?.join('') : undefined }
      })
      return [system, whole(wins), whole(ties), whole(losses), estimated(inPercent(winRate), 1), ...scores]
    }),
  }
}

const headToHeadTable = (criteria: ComparisonReport[]): Table => ({
  title: 'Head to head',
  caption:
    'Two-sided tests over sources, with Holm’s correction within each criterion. A direct test uses the pairs in which the two systems met, and an indirect one their Bradley-Terry strengths.',
  columns: headed(
    'Criterion',
    'System',
    'Against',
    'Test',
    'Sources',
    'Wins',
    'Ties',
    'Losses',
    'Win rate (%)',
    'p',
    'p (Holm)',
  ),
  rows: criteria.flatMap(({ label, comparisons }) =>
    comparisons.map(({ a, b, test, sources, wins, ties, losses, winRate, ci, p, pHolm, significant }): Cell[] => [
      ...[label, a, b, test, ...[sources, wins, ties, losses].map(whole)],
      { value: 100 * winRate, ci: ci && [100 * ci[0], 100 * ci[1]], digits: 1, bold: significant },
      ...[probability(p), probability(pHolm)],
    ]),
  ),
})

const ratersTable = (criteria: ComparisonReport[]): Table => ({
  title: 'Raters of comparisons',
  caption:
    'How often the other raters of a pair answered as each rater did, and how often each chose the text shown first, with 95% intervals.',
  columns: headed('Criterion', 'Rater', 'Ratings', 'Agreeing (%)', 'First chosen (%)'),
  rows: criteria.flatMap(({ label, raters }) =>
    raters
      .toSorted((a, b) => naturally(a.rater, b.rater))
      .map(({ rater, ratings, agreeing, firstChosen }) => [
        ...[label, rater, whole(ratings)],
        ...[agreeing, firstChosen].map((share) => estimated(inPercent(share), 0)),
      ]),
  ),
})

const preferencesTable = (criteria: ComparisonReport[], report: ScaleResults): Table => ({
  title: 'Metrics against preferences',
  caption:
    'How often each metric prefers the text that a rater preferred, with 95% intervals over sources; n counts decided pairs. Equal scores count as a half, and a coin would reach 50%.',
  columns: headed('Criterion', 'Metric', 'Prefers', 'n', 'Equal scores', 'Accuracy (%)', 'Reading'),
  rows: criteria.flatMap(({ label, preferences }) =>
    preferences.map(({ metric, prefers, n, ties, accuracy }) => [
      ...[label, metricLabel(report, metric), prefers, whole(n), whole(ties)],
      ...[estimated(inPercent(accuracy), 1), readPreference(accuracy)],
    ]),
  ),
})

const forms = {
  pair: 'a choice between two outputs',
  'best-worst': 'a choice of the best and the worst output',
  ranking: 'a ranking of the outputs',
}

export const comparisonWriter: KindWriter<ComparisonReport> = {
  tables: {
    human: (criteria) => perCriterion(criteria, standingsTable),
    agreement: (criteria) => [
      nominalAgreementTable(
        criteria,
        'Agreement on comparisons',
        'With 95% intervals over sources; n is the number of pairs of texts with two raters or more. Each pair counts in both orders.',
      ),
    ],
    tests: (criteria) => [headToHeadTable(criteria)],
    raters: (criteria) => [ratersTable(criteria)],
    correlations: (criteria, report) => [preferencesTable(criteria, report)],
  },
  task: ({ form, ties }) => `${forms[form]}${ties ? ', with ties allowed' : ''}`,
  methods(criteria, { options }) {
    const tests = criteria.flatMap(({ comparisons }) => comparisons)
    return [
      criteria.some(({ form }) => form !== 'pair') &&
        'Each answer was counted as all the pairs of outputs that it orders.',
      criteria.some(({ sample }) => sample.unshownTies > 0) &&
        'For each source on which two systems had the same output, they were given as many ties as they had judgements per other source.',
      'For comparisons, we report best-worst scores, 100 (wins - losses) / pairs (Kiritchenko and Mohammad 2017), and maximum-likelihood strengths (Bradley and Terry 1952) on the natural-log scale with mean 0, a tie counting as half a win for each system.',
      options.resamples > 0 && `Strengths have 95% sandwich intervals over sources, and rates have ${WILSON}.`,
      tests.length > 0 &&
        `Each two systems were compared by a two-sided t-test on their wins less losses per source${tests.some(({ test }) => test === 'indirect') ? ', or by a Wald test of their strengths where they hardly met' : ''}, with Holm’s correction within each criterion at the 5% level.`,
      criteria.some(({ sample }) => sample.pairableSources > 0) &&
        'Agreement on comparisons (Krippendorff 2004) counts each pair in both orders.',
      ...criteria.map(
        ({ label, sample, agreement, firstChosen }) =>
          `For ${label}, raters judged ${plural(sample.pairs, 'pair')}${sample.pairableSources > 0 ? `, with ${agreementInWords(agreement)}` : ''}${firstChosen.value === null ? '' : `; the output shown first won a share of ${estimate(firstChosen)} of the ${count(firstChosen.n)} decided pairs`}.`,
      ),
      criteria.some(({ preferences }) => preferences.length > 0) &&
        'A metric’s accuracy on comparisons is the share of decided pairs in which it preferred the same output as the rater, with equal scores counting as a half.',
    ]
  },
}
