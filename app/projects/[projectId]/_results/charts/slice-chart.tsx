'use client'

import * as Plot from '@observablehq/plot'
import type { ReactElement } from 'react'
import { estimate } from '@/lib/stats/format'
import { Figure, type ChartProps } from './figure'
import type { IntervalRow } from './interval-chart'
import { legend } from './legend'
import { shorten, type Theme } from './theme'

interface SliceChartProps extends ChartProps {
  slices: string[]
  systems: { name: string; color?: string }[]
  /** `slice` and `system` are places in those lists. */
  points: (IntervalRow & { slice: number; system: number })[]
  axis: string
  digits: number
}

const HEIGHT = 320
const MARGIN_LEFT = 44
const LEAST_POINT_WIDTH = 11
const LEAST_SLICE_WIDTH = 56

/** The systems side by side within each slice, as dots with their intervals. It scrolls if they do not fit. */
export function SliceChart({ slices, systems, points, axis, digits, ...chart }: SliceChartProps): ReactElement {
  const design = (room: number, theme: Theme): Plot.PlotOptions => {
    const least = Math.max(LEAST_SLICE_WIDTH, LEAST_POINT_WIDTH * (systems.length + 2))
    const sliceWidth = Math.max(least, (room - MARGIN_LEFT) / slices.length)
    const step = Math.min(1 / (systems.length + 2), 36 / sliceWidth)
    const colorOf = (system: number) => systems[system].color ?? theme.high
    const data = points.map((point) => ({
      ...point,
      x: point.slice + 0.5 + step * (point.system - (systems.length - 1) / 2),
      color: colorOf(point.system),
    }))
    const entries = systems.length > 1 ? systems.map(({ name }, at) => ({ name, color: colorOf(at) })) : []
    const key = legend(entries, room, { dx: -MARGIN_LEFT, dy: 40 }, theme)
    return {
      width: MARGIN_LEFT + sliceWidth * slices.length,
      height: HEIGHT + key.height,
      marginTop: 28,
      marginRight: 0,
      marginBottom: 32 + key.height,
      marginLeft: MARGIN_LEFT,
      color: { type: 'identity' },
      x: { domain: [0, slices.length] },
      y: { nice: true, inset: 6 },
      marks: [
        Plot.gridY({ stroke: theme.line, strokeOpacity: 1, tickSpacing: 50 }),
        Plot.ruleX([...slices.keys()].slice(1), { stroke: theme.line }),
        Plot.axisY({
          label: axis,
          labelAnchor: 'top',
          labelOffset: 43,
          labelArrow: false,
          tickSize: 0,
          tickSpacing: 50,
          color: theme.muted,
        }),
        Plot.axisX(
          slices.map((_, at) => at + 0.5),
          {
            label: null,
            tickSize: 0,
            tickPadding: 8,
            tickFormat: (x: number) => shorten(slices[Math.floor(x)], sliceWidth - 6),
          },
        ),
        Plot.ruleX(
          data.filter(({ ci }) => ci),
          {
            x: 'x',
            y1: ({ ci }) => ci[0],
            y2: ({ ci }) => ci[1],
            stroke: 'color',
            strokeWidth: 2.5,
            strokeLinecap: 'round',
          },
        ),
        Plot.dot(data, {
          x: 'x',
          y: 'value',
          r: 5,
          fill: 'color',
          stroke: theme.surface,
          href: 'href',
          title: (point) => `${point.label}: ${estimate(point, digits)}`,
        }),
        ...key.marks,
      ],
    }
  }
  return <Figure {...chart} design={design} height={HEIGHT} />
}
