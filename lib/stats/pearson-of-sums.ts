import { ROUNDING } from './estimate'

/** Pearson's r from n, Σx, Σy, Σx², Σy² and Σxy. Null with fewer than three rows, or if x or y never varies. */
export function pearsonOfSums([n, x, y, xx, yy, xy]: Iterable<number>): number | null {
  const spreadX = xx - x ** 2 / n
  const spreadY = yy - y ** 2 / n
  if (n < 3 || spreadX <= ROUNDING * xx || spreadY <= ROUNDING * yy) return null
  return Math.max(-1, Math.min(1, (xy - (x * y) / n) / Math.sqrt(spreadX * spreadY)))
}
