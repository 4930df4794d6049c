'use client'

import * as Plot from '@observablehq/plot'
import type { ReactElement } from 'react'
import { Figure, type ChartProps } from './figure'
import { shade, shorten, widest, type Theme } from './theme'

export interface HeatCell {
  row: number
  column: number
  /** From -1 to 1, for the colour. Null is an undefined value. */
  strength: number | null
  text: string
  title: string
  href?: string
  outlined?: boolean
}

interface HeatMapProps extends ChartProps {
  rows: string[]
  columns: string[]
  cells: HeatCell[]
  /** What the two ends of the colours stand for. */
  ends: [low: string, high: string]
  /** The strengths at those ends, if the values run only one way. */
  shades?: [low: number, high: number]
}

const MOST_CELL = 120
const LEGEND_STEPS = [0, 0.165, 0.335, 0.5, 0.665, 0.835, 1]

export function HeatMap({ rows, columns, cells, ends, shades = [-1, 1], ...chart }: HeatMapProps): ReactElement {
  const rowHeight = rows.length > 30 ? 16 : rows.length > 14 ? 24 : 34
  // A small map scrolls rather than lose its numbers: a phone has no tooltips.
  const leastCell = columns.length > 14 ? 16 : 36
  const design = (room: number, theme: Theme): Plot.PlotOptions => {
    const labelWidth = Math.min(widest(rows), Math.max(110, 0.3 * room))
    const headerWidth = Math.min(widest(columns), 170)
    const cellIn = (space: number) =>
      Math.max(leastCell, Math.min(MOST_CELL, (space - labelWidth - 12) / columns.length))
    const upright = cellIn(room) >= headerWidth + 6
    // Slanted headers reach up and to the right of their column.
    const reaches = columns.map(
      (name, at) =>
        0.72 * Math.min(headerWidth, widest([name])) + 14 - 0.85 * cellIn(room) * (columns.length - at - 0.5),
    )
    const overhang = upright ? 0 : Math.max(0, ...reaches)
    const cell = cellIn(room - overhang)
    const marginTop = upright ? 24 : 0.72 * headerWidth + 26
    const gridWidth = cell * columns.length
    const width = Math.max(
      Math.floor(labelWidth + 12 + gridWidth + overhang),
      Math.min(room, widest([ends.join('')]) + 130),
    )
    const colours = ({ strength }: HeatCell) =>
      strength === null ? { fill: theme.surface, text: theme.muted } : shade(strength, theme)
    const place = { x: 'column', y: 'row' }
    const legendAt = { frameAnchor: 'bottom-left', dy: 22, dx: -labelWidth - 12 } as const
    const swatchesAt = legendAt.dx + widest([ends[0]]) + 14
    return {
      width,
      height: marginTop + rowHeight * rows.length + 34,
      marginTop,
      marginBottom: 34,
      marginLeft: labelWidth + 12,
      marginRight: width - labelWidth - 12 - gridWidth,
      color: { type: 'identity' },
      x: { type: 'band', domain: columns.map((_, at) => at), padding: 0, round: false },
      y: { type: 'band', domain: rows.map((_, at) => at), padding: 0 },
      marks: [
        Plot.axisX({
          anchor: 'top',
          label: null,
          tickSize: 0,
          tickPadding: upright ? 8 : 14,
          tickRotate: upright ? 0 : -45,
          tickFormat: (at: number) => shorten(columns[at], headerWidth),
        }),
        Plot.axisY({
          label: null,
          tickSize: 0,
          tickPadding: 10,
          tickFormat: (at: number) => shorten(rows[at], labelWidth),
        }),
        Plot.cell(cells, {
          ...place,
          fill: (one) => colours(one).fill,
          stroke: ({ strength }) => (strength === null ? theme.line : 'none'),
          inset: 1,
          rx: 3,
          title: 'title',
          href: 'href',
        }),
        Plot.cell(
          cells.filter(({ outlined }) => outlined),
          { ...place, stroke: theme.ink, strokeWidth: 2, inset: 1, rx: 3, pointerEvents: 'none' },
        ),
        cell >= 34 && rowHeight >= 24
          ? Plot.text(cells, {
              ...place,
              text: 'text',
              fill: (one) => colours(one).text,
              fontSize: cell < 42 ? 10 : 12,
              fontVariant: 'tabular-nums',
              pointerEvents: 'none',
            })
          : null,
        Plot.text([ends[0]], { ...legendAt, lineAnchor: 'middle', fill: theme.muted }),
        LEGEND_STEPS.map((step, at) =>
          Plot.dot([0], {
            ...legendAt,
            dx: swatchesAt + 13 * at,
            symbol: 'square',
            r: 7,
            fill: () => shade(shades[0] + step * (shades[1] - shades[0]), theme).fill,
          }),
        ),
        Plot.text([ends[1]], {
          ...legendAt,
          dx: swatchesAt + 13 * LEGEND_STEPS.length + 2,
          lineAnchor: 'middle',
          fill: theme.muted,
        }),
      ],
    }
  }
  return <Figure {...chart} design={design} height={rowHeight * rows.length + 58} />
}
