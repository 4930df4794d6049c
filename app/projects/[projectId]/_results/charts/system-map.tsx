'use client'

import * as Plot from '@observablehq/plot'
import type { ReactElement } from 'react'
import type { Interval } from '@/lib/stats/estimate'
import { fixed, scoreDigits } from '@/lib/stats/format'
import { Figure, type ChartProps } from './figure'
import { placeLabels } from './place-labels'
import { shorten, textWidth, type Theme } from './theme'

export interface SystemPoint {
  label: string
  x: number
  y: number
  xCi?: Interval | null
  yCi?: Interval | null
  color?: string
  href: string
}

export interface Axes {
  xLabel: string
  yLabel: string
}

export const margins = { marginTop: 28, marginRight: 12, marginBottom: 42, marginLeft: 44 }

export const frameMarks = ({ xLabel, yLabel }: Axes, theme: Theme): Plot.Markish[] => [
  Plot.gridX({ stroke: theme.line, strokeOpacity: 1, tickSpacing: 70 }),
  Plot.gridY({ stroke: theme.line, strokeOpacity: 1, tickSpacing: 55 }),
  Plot.axisX({
    label: xLabel,
    labelAnchor: 'center',
    labelOffset: 37,
    labelArrow: false,
    tickSize: 0,
    tickSpacing: 70,
    color: theme.muted,
  }),
  Plot.axisY({
    label: yLabel,
    labelAnchor: 'top',
    labelOffset: 43,
    labelArrow: false,
    tickSize: 0,
    tickSpacing: 55,
    color: theme.muted,
  }),
]

function domainOf(values: number[], reversed?: boolean): Interval {
  const [low, high] = [Math.min(...values), Math.max(...values)]
  const air = 0.09 * (high - low) || 0.5
  return reversed ? [high + air, low - air] : [low - air, high + air]
}

/** A named point per system, with intervals where an axis has them. */
export function SystemMap({
  points,
  xLabel,
  yLabel,
  reversed,
  ...chart
}: ChartProps & Axes & { points: SystemPoint[]; reversed?: { x?: boolean; y?: boolean } }): ReactElement {
  const crowded = points.length > 12
  const height = crowded ? 540 : 380
  const xDomain = domainOf(
    points.flatMap(({ x, xCi }) => xCi ?? x),
    reversed?.x,
  )
  const yDomain = domainOf(
    points.flatMap(({ y, yCi }) => yCi ?? y),
    reversed?.y,
  )

  const design = (width: number, theme: Theme): Plot.PlotOptions => {
    const frame = {
      left: margins.marginLeft,
      right: width - margins.marginRight,
      top: margins.marginTop,
      bottom: height - margins.marginBottom,
    }
    const x = Plot.scale({ x: { type: 'linear', domain: xDomain, range: [frame.left, frame.right] } })
    const y = Plot.scale({ y: { type: 'linear', domain: yDomain, range: [frame.bottom, frame.top] } })
    const names = points.map(({ label }) => shorten(label, Math.min(190, width / 3)))
    const spots = placeLabels(
      points.map((point, at) => ({
        x: x.apply(point.x),
        y: y.apply(point.y),
        width: (textWidth(names[at]) * 11) / 12,
      })),
      frame,
    )
    const labels = spots.flatMap((spot, at) => (spot ? [{ ...points[at], ...spot, name: names[at] }] : []))
    const bars = { stroke: 'color', strokeOpacity: crowded ? 0.22 : 0.55, strokeWidth: 1.5 }
    const digits = (axis: 'x' | 'y') => scoreDigits(points.map((point) => point[axis]))
    return {
      height,
      ...margins,
      color: { type: 'identity' },
      x: { domain: xDomain },
      y: { domain: yDomain },
      marks: [
        ...frameMarks({ xLabel, yLabel }, theme),
        Plot.ruleY(
          points.filter(({ xCi }) => xCi),
          { ...bars, y: 'y', x1: ({ xCi }) => xCi[0], x2: ({ xCi }) => xCi[1] },
        ),
        Plot.ruleX(
          points.filter(({ yCi }) => yCi),
          { ...bars, x: 'x', y1: ({ yCi }) => yCi[0], y2: ({ yCi }) => yCi[1] },
        ),
        Plot.link(
          labels.filter(({ lead }) => lead),
          {
            x1: 'x',
            y1: 'y',
            x2: ({ lead }) => x.invert?.(lead.x),
            y2: ({ lead }) => y.invert?.(lead.y),
            stroke: theme.muted,
            strokeWidth: 0.75,
          },
        ),
        Plot.text(labels, {
          x: ({ centre }) => x.invert?.(centre.x),
          y: ({ centre }) => y.invert?.(centre.y),
          text: 'name',
          fontSize: 11,
          fill: theme.ink,
          stroke: theme.surface,
          strokeWidth: 3,
        }),
        Plot.dot(points, {
          x: 'x',
          y: 'y',
          r: 5.5,
          fill: 'color',
          stroke: theme.surface,
          href: 'href',
          title: (point) =>
            `${point.label}\n${xLabel}: ${fixed(point.x, digits('x'))}\n${yLabel}: ${fixed(point.y, digits('y'))}`,
        }),
      ],
    }
  }
  return <Figure {...chart} design={design} height={height} />
}
