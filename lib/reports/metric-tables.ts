import { correlationNames, type ScaleResults } from '../analysis/report'
import { estimated, headed, probability, whole, type Table } from './table'
import { correlations } from './words/coefficients'
import { readReplacement } from './words/replacement'

const labelIn = ({ metrics }: ScaleResults, name: string) =>
  metrics.find((metric) => metric.name === name)?.label ?? name

export function correlationsTable(report: ScaleResults): Table {
  // With one system, the system level would be a row of "undefined" per metric.
  const levels = report.systems.length > 1 ? ['output', 'system'] : ['output']
  return {
    title: 'Metrics against people',
    caption:
      'Each metric against the mean rating, with 95% intervals over sources. Pairwise accuracy is tie-calibrated.',
    columns: headed('Criterion', 'Level', 'Metric', 'n', ...correlationNames.map((name) => correlations[name].label)),
    rows: report.criteria.flatMap(({ label, correlations }) =>
      levels.flatMap((level) =>
        correlations
          .filter((row) => row.level === level)
          .map((row) => [
            label,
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
    title: 'Can automatic scores replace a rater?',
    caption:
      'Pearson’s r with the mean of the other raters, for one rater and for a cross-validated combination of all metrics, with 95% intervals over sources.',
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
