import { Gauge } from 'lucide-react'
import type { ReactElement } from 'react'
import { Card } from '@/app/_ui/card'
import { Empty } from '@/app/_ui/empty'
import type { CorrelationName } from '@/lib/analysis/report'
import { correlations } from '@/lib/reports/words/coefficients'
import { meanScale } from '@/lib/reports/words/systems'
import { estimate, fixed } from '@/lib/stats/format'
import { HeatMap, type HeatCell } from '../charts/heat-map'
import { Choices } from '../choices'
import { chosen, here, type AnyView, type View } from '../view'
import { MetricDetail } from './metric-detail'
import { MetricRanking } from './metric-ranking'
import { ReplacementCard } from './replacement-card'

const statistics: [CorrelationName, string][] = [
  ['spearman', 'Spearman'],
  ['pearson', 'Pearson'],
  ['kendall', 'Kendall'],
  ['accuracy', 'Accuracy'],
]

export function NoScores({ view: { scoring } }: { view: AnyView }): ReactElement {
  return (
    <Empty icon={<Gauge />} title="No automatic scores" actions={scoring?.action}>
      {scoring?.text}
    </Empty>
  )
}

export function MetricsView({ view }: { view: View }): ReactElement {
  const { report, criterion, query, note } = view
  const { metrics, criteria } = report
  const statistic = chosen(
    query.statistic,
    statistics.map(([name]) => name),
  )
  const level = report.systems.length > 2 ? chosen(query.level, ['output', 'system'] as const) : 'output'
  const strength = (row: (typeof criterion.correlations)[number]) => Math.abs(row[statistic].value ?? 0)
  const ranked = criterion.correlations.filter((row) => row.level === level).sort((a, b) => strength(b) - strength(a))
  const metric =
    metrics.find(({ name }) => name === query.metric) ?? metrics.find(({ name }) => name === ranked[0].metric)!

  const cells = criteria.flatMap((each, column) =>
    metrics.map(({ name, label }, row): HeatCell => {
      const result = each.correlations.find((found) => found.metric === name && found.level === level)![statistic]
      return {
        row,
        column,
        strength: result.value,
        text: result.value === null ? 'undefined' : fixed(result.value),
        title: `${label} and ${each.label}: ${estimate(result)}`,
        href: `${here(view, { criterion: each.criterion, metric: name })}#scatter`,
        outlined: each === criterion && name === metric.name,
      }
    }),
  )
  const { label, method } = correlations[statistic]
  return (
    <>
      <div className="flex flex-wrap gap-2">
        <Choices view={view} label="Statistic" name="statistic" current={statistic} options={statistics} />
        {report.systems.length > 2 && (
          <Choices
            view={view}
            label="Level"
            name="level"
            current={level}
            options={[
              ['output', 'By text'],
              ['system', 'By system'],
            ]}
          />
        )}
      </div>
      <div className="grid gap-5 lg:grid-cols-2">
        <Card title="Metrics against people" description={`${label}. ${method} A cell opens its scatter plot.`}>
          <HeatMap
            title={`${label} of metrics and criteria, by ${level}`}
            caption={`Each automatic score against mean ratings ${meanScale(report)}.`}
            note={note}
            rows={metrics.map((each) => each.label)}
            columns={criteria.map((each) => each.label)}
            cells={cells}
            ends={['−1', '1']}
          />
        </Card>
        <MetricRanking view={view} ranked={ranked} statistic={statistic} />
      </div>
      <MetricDetail
        view={view}
        metric={metric}
        correlation={ranked.find((row) => row.metric === metric.name)!}
        after={<ReplacementCard view={view} />}
      />
    </>
  )
}
