import { correlationNames, type ScaleResults } from '../analysis/report'
import { estimated, headed, namingRows, probability, whole, WITH_INTERVALS, type Table } from './table'
import { correlations } from './words/coefficients'
import { readReplacement, REPLACEMENT_CAVEAT, REPLACEMENT_TITLE } from './words/replacement'
import { directed } from './words/systems'

const labelIn = ({ metrics }: ScaleResults, name: string) =>
  metrics.find((metric) => metric.name === name)?.label ?? name

export function correlationsTable(report: ScaleResults): Table {
  // With one system, the system level would be a row of "undefined" per metric.
  const levels = report.systems.length > 1 ? ['output', 'system'] : ['output']
  return {
    title: 'Metrics against people',
    caption: `Each metric against the mean rating${WITH_INTERVALS}. Pairwise accuracy is tie-calibrated.${report.criteria.some(({ lowerIsBetter }) => lowerIsBetter) ? ' Where lower ratings are better (↓), a metric that rises with quality has negative correlations.' : ''}`,
    explains: { intervals: WITH_INTERVALS },
    columns: [
      ...headed('Criterion', 'Level'),
      namingRows('Metric'),
      { header: 'n' },
      ...correlationNames.map((name) => ({ header: correlations[name].label, name })),
    ],
    rows: report.criteria.flatMap(({ correlations, ...criterion }) =>
      levels.flatMap((level) =>
        correlations
          .filter((row) => row.level === level)
          .map((row) => [
            directed(criterion),
            level,
            labelIn(report, row.metric),
            whole(row.n),
            ...correlationNames.map((name) => estimated(row[name], 2)),
          ]),
      ),
    ),
  }
}

export function metricTestsTable(report: ScaleResults): Table {
  return {
    title: 'Differences between metrics',
    caption:
      'Permutation tests of the difference in strength of two metrics’ correlations with the mean rating, with Holm’s correction within each criterion and statistic.',
    columns: headed('Criterion', 'Statistic', 'Stronger', 'Weaker', 'n', 'Difference', 'p', 'p (Holm)'),
    rows: report.criteria.flatMap(({ label, metricComparisons }) =>
      metricComparisons.map(({ statistic, a, b, n, difference, p, pHolm, significant }) => [
        ...[label, correlations[statistic].label, labelIn(report, a), labelIn(report, b), whole(n)],
        ...[{ value: difference, digits: 3, bold: significant }, probability(p), probability(pHolm)],
      ]),
    ),
  }
}

export function replacementTable({ criteria, metrics }: ScaleResults): Table {
  return {
    title: REPLACEMENT_TITLE,
    caption: `Pearson’s r with the mean of the other raters, for one rater and for a cross-validated combination of all metrics${WITH_INTERVALS}. ${REPLACEMENT_CAVEAT}`,
    explains: { intervals: WITH_INTERVALS },
    columns: [...headed('Criterion', 'One rater', 'Metrics', 'Difference'), { header: 'Reading', prose: true }],
    rows: (metrics.length > 0 ? criteria : []).map(({ label, replacement }) =>
      'reason' in replacement
        ? [label, null, null, null, `undefined: ${replacement.reason}`]
        : [
            label,
            ...[replacement.rater, replacement.metrics, replacement.difference].map((result) => estimated(result, 2)),
            readReplacement(replacement),
          ],
    ),
  }
}
