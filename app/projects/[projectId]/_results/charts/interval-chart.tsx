'use client'

import * as Plot from '@observablehq/plot'
import type { ReactElement } from 'react'
import type { Interval } from '@/lib/stats/estimate'
import { estimate, fixed } from '@/lib/stats/format'
import { Figure, type ChartProps } from './figure'
import { shorten, widest, type Theme } from './theme'

export interface IntervalRow {
  label: string
  value: number
  ci: Interval | null
  color?: string
  href?: string
}

interface IntervalChartProps extends ChartProps {
  rows: IntervalRow[]
  axis: string
  digits?: number
  /** Draws a line at zero, and keeps it in view. */
  zero?: boolean
  /** The same at another value, such as what chance would give. */
  line?: number
}

/** A dot and its interval per row, with the value written at the right. */
export function IntervalChart({
  rows,
  axis,
  digits = 2,
  zero,
  line = zero ? 0 : undefined,
  ...chart
}: IntervalChartProps): ReactElement {
  const height = rowsHeight(rows.length)
  const data = rows.map((row, y) => ({ ...row, y }))
  const design = (width: number, theme: Theme): Plot.PlotOptions => {
    const labelWidth = Math.min(widest(rows.map(({ label }) => label)), 0.4 * width)
    const numbers = rows.map(({ value }) => fixed(value, digits))
    const color = (row: IntervalRow) => row.color ?? theme.high
    return {
      height,
      marginTop: 4,
      marginBottom: 40,
      marginLeft: labelWidth + 12,
      marginRight: widest(numbers) + 16,
      color: { type: 'identity' },
      x: { nice: true, inset: 8 },
      y: { type: 'band', domain: data.map(({ y }) => y), padding: 0 },
      marks: [
        Plot.gridX({ stroke: theme.line, strokeOpacity: 1, tickSpacing: 70 }),
        Plot.axisX({
          label: axis,
          labelAnchor: 'center',
          labelOffset: 35,
          labelArrow: false,
          tickSize: 0,
          tickSpacing: 70,
          color: theme.muted,
        }),
        Plot.axisY({
          label: null,
          tickSize: 0,
          tickPadding: 10,
          tickFormat: (y: number) => shorten(rows[y].label, labelWidth),
        }),
        line === undefined ? null : Plot.ruleX([line], { stroke: theme.muted }),
        Plot.ruleY(
          data.filter(({ ci }) => ci),
          {
            y: 'y',
            x1: (row) => row.ci[0],
            x2: (row) => row.ci[1],
            stroke: color,
            strokeWidth: 2.5,
            strokeLinecap: 'round',
          },
        ),
        Plot.dot(data, {
          y: 'y',
          x: 'value',
          fill: color,
          stroke: theme.surface,
          r: 5.5,
          href: 'href',
          title: (row) => `${row.label}: ${estimate(row, digits)}`,
        }),
        Plot.text(data, {
          y: 'y',
          text: ({ y }) => numbers[y],
          frameAnchor: 'right',
          textAnchor: 'end',
          dx: widest(numbers) + 14,
          fontVariant: 'tabular-nums',
        }),
      ],
    }
  }
  return <Figure {...chart} design={design} height={height} />
}

/** The height of a chart with one row per system, so that two of them line up side by side. */
export const rowsHeight = (rows: number): number => 44 + rows * (rows > 12 ? 22 : 32)
