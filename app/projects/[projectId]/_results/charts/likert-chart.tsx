'use client'

import * as Plot from '@observablehq/plot'
import type { ReactElement } from 'react'
import { Figure, type ChartProps } from './figure'
import { rowsHeight } from './interval-chart'
import { shade, shorten, textWidth, widest, type Theme } from './theme'

interface LikertChartProps extends ChartProps {
  /** From the lowest point up. */
  bins: { label: string; words?: string }[]
  rows: { label: string; counts: number[]; hrefs: string[] }[]
}

const SWATCH = 12

/** How each system's ratings spread over the scale, as shares. */
export function LikertChart({ bins, rows, ...chart }: LikertChartProps): ReactElement {
  const names = bins.map(({ label, words }) => (words ? `${label} ${words}` : label))
  const pieces = rows.flatMap(({ label, counts, hrefs }, y) => {
    const total = counts.reduce((sum, count) => sum + count, 0)
    let before = 0
    return counts.flatMap((count, bin) => {
      const [from, to] = [before / total, (before += count) / total]
      const title = `${label}: ${count} of ${total} ratings were ${names[bin]}`
      return count > 0 ? [{ y, bin, from, to, title, href: hrefs[bin] }] : []
    })
  })

  const design = (width: number, theme: Theme): Plot.PlotOptions => {
    const labelWidth = Math.min(widest(rows.map(({ label }) => label)), 0.4 * width)
    const barWidth = width - labelWidth - 14
    const shades = bins.map((_, bin) => shade(bins.length > 1 ? (2 * bin) / (bins.length - 1) - 1 : 0, theme))
    const legend = flow(
      names.map((name) => shorten(name, width - 30)),
      width,
    )
    const legendHeight = 20 * (legend[legend.length - 1].line + 1)
    return {
      height: rowsHeight(rows.length) - 24 + legendHeight,
      marginTop: 4,
      marginBottom: 16 + legendHeight,
      marginLeft: labelWidth + 12,
      marginRight: 2,
      color: { type: 'identity' },
      x: { domain: [0, 1], axis: null },
      y: { type: 'band', domain: rows.map((_, y) => y), paddingInner: 0.2, paddingOuter: 0.1 },
      marks: [
        Plot.axisY({
          label: null,
          tickSize: 0,
          tickPadding: 10,
          tickFormat: (y: number) => shorten(rows[y].label, labelWidth),
        }),
        Plot.barX(pieces, {
          y: 'y',
          x1: 'from',
          x2: 'to',
          fill: ({ bin }) => shades[bin].fill,
          stroke: theme.surface,
          title: 'title',
          href: 'href',
        }),
        Plot.text(
          pieces.filter(({ from, to }) => (to - from) * barWidth > 32),
          {
            y: 'y',
            x: ({ from, to }) => (from + to) / 2,
            text: ({ from, to }) => `${Math.round(100 * (to - from))}%`,
            fill: ({ bin }) => shades[bin].text,
            fontSize: 11,
            pointerEvents: 'none',
          },
        ),
        // Plot's own legend is HTML, and would be missing from a saved chart.
        legend.map(({ name, x, line }, bin) => {
          const at = { frameAnchor: 'bottom-left', dx: x - labelWidth - 12, dy: 22 + 20 * line } as const
          return [
            Plot.dot([0], {
              ...at,
              dx: at.dx + SWATCH / 2,
              symbol: 'square',
              r: SWATCH / 2,
              fill: () => shades[bin].fill,
            }),
            Plot.text([name], { ...at, dx: at.dx + SWATCH + 5, lineAnchor: 'middle', fill: theme.muted }),
          ]
        }),
      ],
    }
  }
  return <Figure {...chart} design={design} height={rowsHeight(rows.length) - 4} />
}

/** Lays the legend's entries out in lines. */
function flow(names: string[], width: number): { name: string; x: number; line: number }[] {
  let [x, line] = [0, 0]
  return names.map((name) => {
    const size = SWATCH + 5 + textWidth(name)
    if (x > 0 && x + size > width) [x, line] = [0, line + 1]
    x += size + 14
    return { name, x: x - size - 14, line }
  })
}
