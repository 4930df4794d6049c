import type { ReactElement } from 'react'
import { Card } from '@/app/_ui/card'
import { Empty } from '@/app/_ui/empty'
import { Table } from '@/app/_ui/table'
import type { ComparisonReport } from '@/lib/analysis/kind-reports'
import { metricLabel } from '@/lib/reports/words/metric-label'
import { inPercent, readPreference } from '@/lib/reports/words/kinds'
import { count, percent } from '@/lib/stats/format'
import { IntervalChart } from '../charts/interval-chart'
import { Headers, Value } from '../value'
import type { View } from '../view'
import { CriterionLine, Opens, textsOf } from './parts'

export function ComparisonMetrics({ view }: { view: View<ComparisonReport> }): ReactElement {
  const { report, criterion, note } = view
  const ranked = criterion.preferences.toSorted((a, b) => (b.accuracy.value ?? -1) - (a.accuracy.value ?? -1))
  const missedBy = (metric: string) => textsOf(view, { missed: metric })
  const rows = ranked.flatMap(({ metric, prefers, accuracy }) => {
    const result = inPercent(accuracy)
    const label = `${metricLabel(report, metric)} ${prefers === 'higher' ? '↑' : '↓'}`
    return result.value === null ? [] : [{ label, ...result, href: missedBy(metric) }]
  })
  const people = criterion.agreement.percent?.value ?? null
  return (
    <>
      <CriterionLine view={view} />
      {ranked.length === 0 ? (
        <Empty title="No score to compare with">A comparison needs a metric that gives each text a number.</Empty>
      ) : (
        <Card
          flush
          title="Which metric prefers what people prefer?"
          description={`How often a metric chose the text that a rater chose, with 95% intervals. A coin would reach 50%${people === null ? '' : `, and two raters give the same answer ${percent(people)} of the time`}. A metric opens the texts on which it chose otherwise.`}
        >
          {rows.length > 0 && (
            <div className="px-5 pb-5">
              <IntervalChart
                title={`${criterion.label}: metrics`}
                caption="How often each metric prefers the text that a rater preferred, with 95% intervals over sources. The arrow says whether it prefers the higher or the lower score."
                note={note}
                digits={1}
                line={50}
                axis="Pairs decided as the rater did (%)"
                rows={rows}
              />
            </div>
          )}
          <Table label="Metrics against preferences">
            <Headers left={['Metric', 'Its choice', 'Reading']} right={['Accuracy (%)', 'Pairs', 'Equal scores']} />
            <tbody>
              {ranked.map(({ metric, prefers, accuracy, n, ties }) => (
                <tr key={metric}>
                  <th scope="row">
                    <Opens href={missedBy(metric)}>{metricLabel(report, metric)}</Opens>
                  </th>
                  <td className="whitespace-nowrap">the {prefers} score</td>
                  <td className="min-w-40">{readPreference(accuracy)}</td>
                  <td className="number">
                    <Value of={inPercent(accuracy)} digits={1} />
                  </td>
                  <td className="number">{count(n)}</td>
                  <td className="number">{count(ties)}</td>
                </tr>
              ))}
            </tbody>
          </Table>
          <p className="text-muted border-t px-5 py-2.5 text-xs">
            A metric chooses more of what it measures. On a question about meaning, a metric of diversity such as
            self-BLEU chooses the text that is closer to the source. Equal scores count as a half, and pairs that the
            rater called a tie are left out.
          </p>
        </Card>
      )}
    </>
  )
}
