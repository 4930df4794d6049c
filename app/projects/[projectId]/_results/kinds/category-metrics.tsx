import type { ReactElement } from 'react'
import { Card } from '@/app/_ui/card'
import { Empty } from '@/app/_ui/empty'
import { Table } from '@/app/_ui/table'
import type { CategoryReport } from '@/lib/analysis/kind-reports'
import { metricLabel } from '@/lib/reports/words/metric-label'
import { inPercent } from '@/lib/reports/words/kinds'
import { count, estimate, fixed, percent, scoreDigits } from '@/lib/stats/format'
import { HeatMap } from '../charts/heat-map'
import { IntervalChart } from '../charts/interval-chart'
import { Headers, More, Value } from '../value'
import type { View } from '../view'
import { CriterionLine, Opens, textsOf } from './parts'

export function CategoryMetrics({ view }: { view: View<CategoryReport> }): ReactElement {
  const { labelJudges, separations, label } = view.criterion
  return (
    <>
      <CriterionLine view={view} />
      {labelJudges.length > 0 && <Judges view={view} />}
      {separations.length > 0 && <Separations view={view} />}
      {labelJudges.length + separations.length === 0 && (
        <Empty title="No score to compare with">No metric gives a number, or one of the labels of {label}.</Empty>
      )}
    </>
  )
}

function Judges({ view }: { view: View<CategoryReport> }): ReactElement {
  const { report, criterion, note } = view
  const ranked = criterion.labelJudges.toSorted((a, b) => (b.accuracy.value ?? -1) - (a.accuracy.value ?? -1))
  const people = criterion.agreement.percent?.value ?? null
  const missedBy = (metric: string) => textsOf(view, { missed: metric })
  return (
    <Card
      flush
      title="Which judge answers as people do?"
      description={`How often a judge’s answer is a rater’s, with 95% intervals.${people === null ? '' : ` Two raters give the same answer ${percent(people)} of the time.`} A judge opens the texts on which it differs from most raters.`}
    >
      <div className="px-5 pb-5">
        <IntervalChart
          title={`${criterion.label}: judges`}
          caption="How often each judge’s answer is a rater’s, with 95% intervals over sources."
          note={note}
          digits={1}
          axis="Same answer as a rater (%)"
          rows={ranked.flatMap(({ metric, accuracy }) => {
            const result = inPercent(accuracy)
            return result.value === null
              ? []
              : [{ label: metricLabel(report, metric), ...result, href: missedBy(metric) }]
          })}
        />
      </div>
      <Table label="Judges against labels">
        <Headers left={['Judge']} right={['Accuracy (%)', 'Cohen’s kappa', 'Texts']} />
        <tbody>
          {ranked.map(({ metric, accuracy, kappa, n }) => (
            <tr key={metric}>
              <th scope="row">
                <Opens href={missedBy(metric)}>{metricLabel(report, metric)}</Opens>
              </th>
              <td className="number">
                <Value of={inPercent(accuracy)} digits={1} />
              </td>
              <td className="number">
                <Value of={kappa} />
              </td>
              <td className="number">{count(n)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  )
}

function Separations({ view }: { view: View<CategoryReport> }): ReactElement {
  const { report, criterion, note } = view
  const { separations } = criterion
  const metrics = [...new Set(separations.map(({ metric }) => metric))]
  const labels = criterion.labels.map(({ label }) => label)
  const reading = 'the chance that a text with the label scores higher than a text without it (AUC)'
  return (
    <Card
      flush
      title="Which scores tell the labels apart?"
      description={`A cell is ${reading}. At 0.5 the score says nothing of the label, and at 0 or 1 it says all.`}
    >
      <div className="px-5 pb-5">
        <HeatMap
          title={`${criterion.label}: metrics against labels`}
          caption={`Each cell is ${reading}.`}
          note={note}
          rows={metrics.map((metric) => metricLabel(report, metric))}
          columns={labels}
          cells={separations.map(({ metric, label, auc }) => ({
            row: metrics.indexOf(metric),
            column: labels.indexOf(label),
            strength: auc.value === null ? null : 2 * auc.value - 1,
            text: auc.value === null ? '–' : fixed(auc.value),
            title: `${metricLabel(report, metric)} and ${label}: ${estimate(auc)}`,
            href: textsOf(view, { label }),
          }))}
          ends={['Lower scores', 'higher']}
        />
      </div>
      <More summary="Mean scores and intervals">
        <Table label="Metrics against labels">
          <Headers left={['Metric', 'Label']} right={['Mean score', 'AUC']} />
          <tbody>
            {separations.map(({ metric, label, mean, auc }, at) => (
              <tr key={at} className="*:py-1.5!">
                <th scope="row">{metricLabel(report, metric)}</th>
                <td>
                  <Opens href={textsOf(view, { label })}>{label}</Opens>
                </td>
                <td className="number">{mean === null ? '–' : fixed(mean, scoreDigits([mean]))}</td>
                <td className="number">
                  <Value of={auc} />
                </td>
              </tr>
            ))}
          </tbody>
        </Table>
      </More>
    </Card>
  )
}
