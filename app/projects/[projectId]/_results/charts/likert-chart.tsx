'use client'

import * as Plot from '@observablehq/plot'
import type { ReactElement } from 'react'
import { percent } from '@/lib/stats/format'
import { Figure, type ChartProps } from './figure'
import { rowsHeight } from './interval-chart'
import { legend } from './legend'
import { shade, shorten, widest, type Theme } from './theme'

interface LikertChartProps extends ChartProps {
  /** From the lowest point up. */
  bins: { label: string; words?: string }[]
  rows: { label: string; counts: number[]; hrefs: string[] }[]
  /** Turns the colours round, so that blue is always the good end. */
  lowerIsBetter?: boolean
}

/** How each system's ratings spread over the scale, as shares. */
export function LikertChart({ bins, rows, lowerIsBetter, ...chart }: LikertChartProps): ReactElement {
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
    const shades = bins.map((_, bin) =>
      shade(bins.length > 1 ? (lowerIsBetter ? -1 : 1) * ((2 * bin) / (bins.length - 1) - 1) : 0, theme),
    )
    const key = legend(
      names.map((name, bin) => ({ name, color: shades[bin].fill })),
      width,
      { dx: -labelWidth - 12, dy: 22 },
      theme,
    )
    return {
      height: rowsHeight(rows.length) - 20 + key.height,
      marginTop: 4,
      marginBottom: 20 + key.height,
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
            text: ({ from, to }) => percent(to - from),
            fill: ({ bin }) => shades[bin].text,
            fontSize: 11,
            pointerEvents: 'none',
          },
        ),
        ...key.marks,
      ],
    }
  }
  return <Figure {...chart} design={design} height={rowsHeight(rows.length) - 4} />
}
