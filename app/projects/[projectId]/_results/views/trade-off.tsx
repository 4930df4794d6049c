import type { ReactElement } from 'react'
import { Card } from '@/app/_ui/card'
import { measureOf } from '@/lib/analysis/measure-of'
import type { ScaleResults } from '@/lib/analysis/report'
import { bestCovered, meanScale } from '@/lib/reports/words/systems'
import type { Interval } from '@/lib/stats/estimate'
import { SystemMap } from '../charts/system-map'
import { QuerySelect } from '../query-select'
import { here, linkTo, type AnyView } from '../view'

interface Measure {
  key: string
  label: string
  axis: string
  measures?: string
  /** Its axis runs backwards, so that up and right are always the good directions. */
  reversed?: boolean
  of: (system: string) => { value: number; ci?: Interval | null } | undefined
}

export const MOST_SYSTEMS_MAPPED = 30

function measuresOf({ criteria, allCriteria, metrics, systems }: ScaleResults): Measure[] {
  const rated = criteria.filter(({ sample }) => sample.ratings > 0)
  return [
    ...rated.map(({ criterion, label, measures, lowerIsBetter, systems: means }): Measure => ({
      key: `rating:${criterion}`,
      label: `${label} (rated)`,
      axis: `${label} (mean rating${lowerIsBetter ? '; lower is better' : ''})`,
      reversed: lowerIsBetter,
      measures: measureOf({ label, measures }, criterion),
      of(name) {
        const found = means.find(({ system }) => system === name)
        return found && { value: found.mean, ci: found.ci }
      },
    })),
    ...allCriteria
      .filter((each) => each.kind === 'comparison')
      .filter(({ sample }) => sample.ratings > 0)
      .map(({ criterion, label, measures, systems: standings }): Measure => ({
        key: `rating:${criterion}`,
        label: `${label} (compared)`,
        axis: `${label} (best-worst score)`,
        measures: measureOf({ label, measures }, criterion),
        of(name) {
          const found = standings.find(({ system }) => system === name)?.bestWorst
          return found?.value === null ? undefined : found
        },
      })),
    ...metrics.map(({ name, label, measures, more }): Measure => ({
      key: `metric:${name}`,
      label,
      axis: more
        ? `${label} (${more} is ${measures && measures !== 'quality' ? `more ${measures}` : 'better'})`
        : label,
      reversed: more === 'lower',
      measures,
      of(system) {
        const value = systems.find((candidate) => candidate.system === system)?.scores[name] ?? null
        return value === null ? undefined : { value }
      },
    })),
  ]
}

/** Each system as a point: by default diversity against meaning, as people rated them or else as metrics score them. */
export function TradeOff({ view }: { view: AnyView }): ReactElement | null {
  const { report, query, colors, note } = view
  const measures = measuresOf(report)
  if (measures.length < 2 || report.systems.length < 2) return null
  const pick = (key: string | undefined, wanted: string, other?: Measure) =>
    measures.find((measure) => measure.key === key) ??
    measures.find((measure) => measure.measures === wanted && measure !== other) ??
    measures.find((measure) => measure !== other)!
  const y = pick(query.y, 'meaning')
  const x = pick(query.x, 'diversity', y)
  const points = bestCovered(report, MOST_SYSTEMS_MAPPED).flatMap((system) => {
    const [across, up] = [x.of(system), y.of(system)]
    if (!across || !up) return []
    return {
      label: system,
      x: across.value,
      xCi: across.ci,
      y: up.value,
      yCi: up.ci,
      color: colors.get(system),
      href: linkTo(view, 'texts', { system }),
    }
  })

  const classic = x.measures === 'diversity' && y.measures === 'meaning'
  const title = classic ? 'Diversity against meaning' : 'One measure against another'
  const turned =
    x.reversed || y.reversed
      ? ' An axis on which lower is better runs backwards, so the best lie at the upper right.'
      : ''
  const select = (name: 'x' | 'y', label: string, current: Measure) => (
    <QuerySelect
      label={label}
      current={current.key}
      options={measures.map(({ key, label }) => ({ value: key, label, href: here(view, { [name]: key }) }))}
    />
  )
  return (
    <Card
      title={title}
      description={`${classic ? 'A copy keeps the meaning and changes nothing; a good paraphrase does well on both. ' : ''}Lines are 95% intervals.${turned}${report.systems.length > MOST_SYSTEMS_MAPPED ? ` The ${MOST_SYSTEMS_MAPPED} systems with the most rated texts are drawn.` : ''}`}
      actions={
        <>
          {select('x', 'Across', x)}
          {select('y', 'Up', y)}
        </>
      }
    >
      {points.length > 0 ? (
        <SystemMap
          title={title}
          caption={`A point is a system, and lines are 95% intervals.${report.criteria.length > 0 ? ` Mean ratings ${meanScale(report)}.` : ''}${turned}`}
          note={note}
          points={points}
          xLabel={x.axis}
          yLabel={y.axis}
          reversed={{ x: x.reversed, y: y.reversed }}
        />
      ) : (
        <p className="text-muted text-sm">No system has both values yet.</p>
      )}
    </Card>
  )
}
