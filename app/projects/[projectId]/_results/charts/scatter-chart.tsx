'use client'

import * as Plot from '@observablehq/plot'
import type { ReactElement } from 'react'
import type { Scatter } from '@/lib/analysis/browse/scatter'
import { fixed, scoreDigits } from '@/lib/stats/format'
import { Figure, type ChartProps } from './figure'
import { legend } from './legend'
import { frameMarks, margins, type Axes } from './system-map'
import type { Theme } from './theme'

interface ScatterChartProps extends ChartProps, Axes {
  points: Scatter['points']
  colors: [system: string, color: string][]
  /** The address of the list of texts, to which a point adds its item and system. */
  textsHref: string
  height: number
}

/** Mean ratings fall on a few values, and their points would hide each other on those lines. */
function jitterOf(points: Scatter['points']): number {
  const levels = [...new Set(points.map(({ rating }) => rating.toFixed(6)))].map(Number).sort((a, b) => a - b)
  if (levels.length < 2 || levels.length > 30) return 0
  return 0.55 * Math.min(...levels.slice(1).map((level, at) => level - levels[at]))
}

const GOLDEN_RATIO = 0.618034

export function ScatterChart({
  points,
  colors,
  textsHref,
  xLabel,
  yLabel,
  height,
  ...chart
}: ScatterChartProps): ReactElement {
  const design = (width: number, theme: Theme): Plot.PlotOptions => {
    const [colorOf, jitter, digits] = [new Map(colors), jitterOf(points), scoreDigits(points.map(({ score }) => score))]
    const varies = new Set(points.map(({ score }) => score)).size > 1
    const entries = colors.length > 1 ? colors.map(([name, color]) => ({ name, color })) : []
    const key = legend(entries, width, { dx: -margins.marginLeft, dy: margins.marginBottom + 12 }, theme)
    return {
      height: height + key.height,
      ...margins,
      marginBottom: margins.marginBottom + key.height,
      color: { type: 'identity' },
      x: { inset: 8 },
      y: { inset: 8 },
      marks: [
        ...frameMarks({ xLabel, yLabel }, theme),
        ...key.marks,
        Plot.dot(points, {
          x: 'score',
          y: ({ rating }, at) => rating + jitter * (((at * GOLDEN_RATIO) % 1) - 0.5),
          r: points.length > 600 ? 2.6 : 3.6,
          fill: ({ system }) => colorOf.get(system) ?? theme.high,
          fillOpacity: points.length > 600 ? 0.55 : 0.75,
          href: ({ item, system }) => `${textsHref}&${new URLSearchParams({ item, system })}`,
          title: ({ item, system, score, rating }) =>
            `${system}, item ${item}\n${xLabel}: ${fixed(score, digits)}\n${yLabel}: ${fixed(rating)}`,
        }),
        varies
          ? Plot.linearRegressionY(points, {
              x: 'score',
              y: 'rating',
              ci: 0,
              stroke: theme.ink,
              strokeWidth: 1.5,
              clip: true,
              pointerEvents: 'none',
            })
          : null,
      ],
    }
  }
  return <Figure {...chart} design={design} height={height} />
}
