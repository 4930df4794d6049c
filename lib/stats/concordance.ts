import { ROUNDING } from './estimate'
import type { RaterPairs } from './rater-pairs'

/**
 * Lin's concordance (1989) of one pair of raters, which is quadratic kappa without the categories. Unlike a
 * correlation, it falls if one of them is stricter. Null when both gave one and the same score throughout.
 */
export function concordance({ firstRow, a, b, points }: RaterPairs, pair: number): number | null {
  const [from, to] = [firstRow[pair], firstRow[pair + 1]]
  const origin = points[a[from]]
  let [sumA, sumB, squares, distance] = [0, 0, 0, 0]
  for (let row = from; row < to; row++) {
    const [x, y] = [points[a[row]] - origin, points[b[row]] - origin]
    sumA += x
    sumB += y
    squares += x * x + y * y
    distance += (x - y) ** 2
  }
  const byChance = squares - (2 * sumA * sumB) / (to - from)
  return byChance > ROUNDING * squares ? 1 - distance / byChance : null
}
