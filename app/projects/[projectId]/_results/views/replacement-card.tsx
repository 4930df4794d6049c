import type { ReactElement } from 'react'
import { Card } from '@/app/_ui/card'
import { Table } from '@/app/_ui/table'
import { readReplacement, REPLACEMENT_CAVEAT, REPLACEMENT_TITLE } from '@/lib/reports/words/replacement'
import { signed } from '@/lib/stats/format'
import { IntervalChart } from '../charts/interval-chart'
import { Headers, More, Value } from '../value'
import type { View } from '../view'

const RATER_COLOR = '#8d897e'

export function ReplacementCard({ view }: { view: View }): ReactElement {
  const { report, note } = view
  const fitted = report.criteria.flatMap(({ label, replacement }) =>
    'reason' in replacement ? [] : [{ label, ...replacement }],
  )
  const rows = fitted.flatMap(({ label, rater, metrics }) =>
    rater.value === null || metrics.value === null
      ? []
      : [
          { label: `${label}: one rater`, ...rater, color: RATER_COLOR },
          { label: `${label}: metrics`, ...metrics },
        ],
  )
  return (
    <Card
      flush
      title={REPLACEMENT_TITLE}
      description={`All metrics are combined on nine tenths of the sources, and predict the rest. One rater is shown for comparison. ${REPLACEMENT_CAVEAT}`}
    >
      <div className="grid gap-x-8 gap-y-4 px-5 pb-5 lg:grid-cols-2">
        <dl className="space-y-3 text-sm">
          {report.criteria.map(({ criterion, label, replacement }) => (
            <div key={criterion}>
              <dt className="font-semibold">{label}</dt>
              {'reason' in replacement ? (
                <dd className="text-muted">undefined: {replacement.reason}</dd>
              ) : (
                <dd>
                  {readReplacement(replacement)}
                  <span className="text-muted block text-xs">
                    Difference: <Value of={replacement.difference} />. With all raters’ mean:{' '}
                    <Value of={replacement.combination} />.
                  </span>
                </dd>
              )}
            </div>
          ))}
        </dl>
        <div className="min-w-0">
          {rows.length > 0 && (
            <IntervalChart
              title="Metrics against one rater"
              caption="How well one rater, and a cross-validated combination of all metrics, predict the other raters’ mean. With 95% intervals."
              note={note}
              zero
              axis="Pearson’s r with the other raters"
              rows={rows}
            />
          )}
        </div>
      </div>
      {fitted.length > 0 && (
        <More summary="The weight of each metric">
          <p className="text-muted px-5 text-sm">
            Standardised ridge coefficients. Metrics that measure much the same share a weight, or offset each other.
          </p>
          <Table label="Weights">
            <Headers left={['Metric']} right={fitted.map(({ label }) => label)} />
            <tbody>
              {report.metrics.map(({ name, label }) => (
                <tr key={name} className="*:py-1.5!">
                  <th scope="row">{label}</th>
                  {fitted.map(({ weights }, at) => {
                    const found = weights.find(({ metric }) => metric === name)
                    return (
                      <td key={at} className="number">
                        {found ? signed(found.weight) : 'never varies'}
                      </td>
                    )
                  })}
                </tr>
              ))}
            </tbody>
          </Table>
        </More>
      )}
    </Card>
  )
}
