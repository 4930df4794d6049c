import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { Card } from '@/app/_ui/card'
import { Table } from '@/app/_ui/table'
import type { Correlation, CorrelationName } from '@/lib/analysis/report'
import { correlations } from '@/lib/reports/words/coefficients'
import { meanScale } from '@/lib/reports/words/systems'
import { fixed, listOf, pValue } from '@/lib/stats/format'
import { IntervalChart, type IntervalRow } from '../charts/interval-chart'
import { Headers, More } from '../value'
import { here, type View } from '../view'

/** The metrics from the strongest down for one criterion, and whether one beats another. */
export function MetricRanking({
  view,
  ranked,
  statistic,
}: {
  view: View
  ranked: Correlation[]
  statistic: CorrelationName
}): ReactElement {
  const { report, criterion, note } = view
  const labelOf = (name: string) => report.metrics.find((metric) => metric.name === name)?.label ?? name
  const rows = ranked.flatMap(({ metric, [statistic]: result }): IntervalRow[] => {
    if (result.value === null) return []
    const { value, ci } = result
    const href = `${here(view, { metric })}#scatter`
    // Turned, so that the strength of a negative correlation can be seen beside that of a positive one.
    return [
      value < 0
        ? { label: `${labelOf(metric)} (negative)`, value: -value, ci: ci && [-ci[1], -ci[0]], href }
        : { label: labelOf(metric), value, ci, href },
    ]
  })
  const tested = statistic === 'pearson' ? 'pearson' : 'spearman'
  const tests =
    ranked[0].level === 'output' ? criterion.metricComparisons.filter((test) => test.statistic === tested) : []
  const best = ranked[0].metric
  const beaten = tests.filter(({ a, significant }) => a === best && significant).map(({ b }) => labelOf(b))
  const finding =
    beaten.length > 0
      ? `${labelOf(best)} is significantly stronger than ${listOf(beaten, 4)}.`
      : `${labelOf(best)} is not significantly stronger than any other.`
  const first = ranked[0][statistic]

  return (
    <Card
      flush
      title={`Which metric follows ${criterion.label} best?`}
      description={`With 95% intervals.${tests.length > 0 && statistic === tested ? ` ${finding}` : ''}`}
    >
      <div className="px-5 pb-5">
        {rows.length > 0 ? (
          <IntervalChart
            title={`${criterion.label}: metrics`}
            caption={`${correlations[statistic].label} with mean ratings ${meanScale({ ...report, criteria: [criterion] })}, by ${ranked[0].level}, with 95% intervals.`}
            note={note}
            zero={statistic !== 'accuracy'}
            axis={statistic === 'accuracy' ? correlations.accuracy.label : `Size of ${correlations[statistic].label}`}
            rows={rows}
          />
        ) : (
          <p className="text-muted text-sm">undefined: {first.value === null && first.reason}</p>
        )}
      </div>
      {tests.length > 0 && (
        <More summary="Tests of one metric against another">
          <p className="text-muted px-5 text-sm">
            Permutation tests over sources of the difference in the size of {correlations[tested].label}, with Holm’s
            correction.
          </p>
          <Table label="Tests between metrics">
            <Headers left={['Stronger', 'Weaker']} right={['Difference', 'p (Holm)']} />
            <tbody>
              {tests
                .toSorted((x, y) => x.p - y.p || y.difference - x.difference)
                .map(({ a, b, difference, pHolm, significant }) => (
                  <tr key={`${a} ${b}`} className="*:py-1.5!">
                    <th scope="row">{labelOf(a)}</th>
                    <td>{labelOf(b)}</td>
                    <td className="number">{fixed(difference, 3)}</td>
                    <td className="number">
                      {significant && <Badge tone="info">significant</Badge>} {pValue(pHolm)}
                    </td>
                  </tr>
                ))}
            </tbody>
          </Table>
        </More>
      )}
    </Card>
  )
}
