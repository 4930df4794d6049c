import { isValidElement, type ReactElement, type ReactNode } from 'react'
import { Card } from '@/app/_ui/card'
import type { Disagreement, Scatter } from '@/lib/analysis/browse/scatter'
import { correlationNames, type Correlation, type Report } from '@/lib/analysis/report'
import { correlations, readCorrelation } from '@/lib/reports/words/coefficients'
import { bestCovered, meanScale } from '@/lib/reports/words/systems'
import { getScatter } from '@/lib/results/get-scatter'
import { count, fixed, percent } from '@/lib/stats/format'
import { ScatterChart } from '../charts/scatter-chart'
import { SystemMap } from '../charts/system-map'
import { QuerySelect } from '../query-select'
import { refusal } from '../refusal'
import { Value } from '../value'
import { here, linkTo, type View } from '../view'
import { TextRow } from './text-row'
import { MOST_SYSTEMS_MAPPED } from './trade-off'

interface MetricDetailProps {
  view: View
  metric: Report['metrics'][number]
  correlation: Correlation
  /** Stands between the plot and the texts. */
  after: ReactNode
}

/** The palette repeats after this many, so a legend would mislead. */
const MOST_IN_LEGEND = 10

/** One metric against one criterion: the scatter plot, and the texts on which they disagree most. */
export async function MetricDetail({ view, metric, correlation, after }: MetricDetailProps): Promise<ReactElement> {
  const { actor, subject, report, criterion } = view
  const scatter = await getScatter(actor, {
    ...report.options,
    ...subject,
    criterion: criterion.criterion,
    metric: metric.name,
  }).catch(refusal)
  if (isValidElement(scatter)) return scatter
  const { level, ties } = correlation
  const sampled =
    level === 'output' && scatter.points.length < scatter.total
      ? ` A random ${count(scatter.points.length)} of them are drawn.`
      : ''
  const list = (title: string, texts: Disagreement[]) => (
    <section>
      <h3 className="bg-page border-y px-5 py-2 text-sm font-semibold">{title}</h3>
      <ul className="divide-y">
        {texts.map((text, at) => (
          <TextRow key={at} view={view} text={text} only={{ criterion: criterion.criterion, metric: metric.name }}>
            Better than {percent(text.metricPlace)} of texts by {metric.label}, and {percent(text.humanPlace)} by people
          </TextRow>
        ))}
      </ul>
    </section>
  )

  return (
    <>
      <Card
        id="scatter"
        className="scroll-mt-4"
        title={`${metric.label} and ${criterion.label}`}
        description={`Each point is one of ${count(correlation.n)} ${level === 'output' ? 'texts' : 'systems'}, and opens what was rated.${sampled}${level === 'output' ? ' Equal ratings are spread a little, so that points do not hide each other.' : ''}`}
        actions={
          <>
            <QuerySelect
              label="Metric"
              current={metric.name}
              options={report.metrics.map(({ name, label }) => ({
                value: name,
                label,
                href: here(view, { metric: name }),
              }))}
            />
            <QuerySelect
              label="Criterion"
              current={criterion.criterion}
              options={report.criteria.map(({ criterion, label }) => ({
                value: criterion,
                label,
                href: here(view, { criterion }),
              }))}
            />
          </>
        }
      >
        <div className="grid gap-x-8 gap-y-4 lg:grid-cols-[1fr_15rem]">
          <div className="min-w-0">
            {scatter.total > 0 && <Points view={view} scatter={scatter} level={level} xLabel={metric.label} />}
          </div>
          <dl className="space-y-3 text-sm">
            {correlationNames.map((name) => (
              <div key={name}>
                <dt className="text-muted text-xs font-medium">{correlations[name].label}</dt>
                <dd className="text-lg">
                  <Value of={correlation[name]} />
                </dd>
                <dd className="text-muted text-xs">
                  {name !== 'accuracy' && readCorrelation(correlation[name], criterion.lowerIsBetter)}
                  {name === 'accuracy' &&
                    ties &&
                    `of ${count(ties.pairs)} pairs${ties.within === 'source' ? ' with the same source' : ''}; scores within ${Number(ties.threshold.toPrecision(3))} tie, and a ${ties.reversed === Boolean(criterion.lowerIsBetter) ? 'higher' : 'lower'} score counts as the better text. Calling every pair a tie would get ${fixed(ties.tied)}.`}
                </dd>
              </div>
            ))}
          </dl>
        </div>
      </Card>
      {after}
      {scatter.overrated.length > 0 && (
        <Card
          flush
          title={`Where ${metric.label} and people disagree most`}
          description={`The texts whose place by ${metric.label} is furthest from their place by ${criterion.label}.`}
        >
          {list('The metric expects better ratings', scatter.overrated)}
          {list('The metric expects worse ratings', scatter.underrated)}
        </Card>
      )}
    </>
  )
}

function Points({
  view,
  scatter,
  level,
  xLabel,
}: {
  view: View
  scatter: Scatter
  level: Correlation['level']
  xLabel: string
}): ReactElement {
  const { report, criterion, colors, note } = view
  const chart = {
    title: `${xLabel} and ${criterion.label}, by ${level}`,
    caption: `A point is a ${level === 'system' ? 'system' : 'text'}. Mean ratings ${meanScale({ ...report, criteria: [criterion] })}.`,
    note,
    xLabel,
    yLabel: `${criterion.label} (mean rating${criterion.lowerIsBetter ? '; lower is better' : ''})`,
  }
  if (level === 'system') {
    const shown = new Set(bestCovered(report, MOST_SYSTEMS_MAPPED))
    const points = scatter.systems
      .filter(({ system }) => shown.has(system) || scatter.systems.length <= MOST_SYSTEMS_MAPPED)
      .map(({ system, score, rating }) => ({
        label: system,
        x: score,
        y: rating,
        color: colors.get(system),
        href: linkTo(view, 'texts', { system }),
      }))
    return (
      <>
        {points.length > 0 && <SystemMap {...chart} points={points} />}
        {points.length < scatter.systems.length && (
          <p className="text-muted text-xs">The {points.length} systems with the most rated texts are drawn.</p>
        )}
      </>
    )
  }
  const named = report.systems.length <= MOST_IN_LEGEND ? [...colors] : []
  return (
    <ScatterChart {...chart} height={400} points={scatter.points} colors={named} textsHref={linkTo(view, 'texts')} />
  )
}
