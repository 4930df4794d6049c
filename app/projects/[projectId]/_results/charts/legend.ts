import * as Plot from '@observablehq/plot'
import { shorten, textWidth, type Theme } from './theme'

const SWATCH = 12
const LINE = 20

/**
 * A legend below a chart, drawn with marks, since Plot's own is HTML and would be missing from a saved chart.
 * `from` is where it starts, counted from the frame's lower left corner.
 */
export function legend(
  entries: { name: string; color: string }[],
  width: number,
  from: { dx: number; dy: number },
  theme: Theme,
): { height: number; marks: Plot.Markish[] } {
  let [x, line] = [0, 0]
  const marks = entries.map(({ name, color }) => {
    const text = shorten(name, width - 30)
    const size = SWATCH + 5 + textWidth(text)
    if (x > 0 && x + size > width) [x, line] = [0, line + 1]
    const at = { frameAnchor: 'bottom-left', dx: from.dx + x, dy: from.dy + LINE * line } as const
    x += size + 14
    return [
      Plot.dot([0], { ...at, dx: at.dx + SWATCH / 2, symbol: 'square', r: SWATCH / 2, fill: color }),
      Plot.text([text], { ...at, dx: at.dx + SWATCH + 5, lineAnchor: 'middle', fill: theme.muted }),
    ]
  })
  return { height: entries.length > 0 ? LINE * (line + 1) : 0, marks }
}
