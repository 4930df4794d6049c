import type { Weights } from './estimate'
import type { RaterPairs } from './rater-pairs'

export interface Kappas {
  plain: number
  linear: number
  quadratic: number
  /** The units that the two raters share. */
  shared: number
}

/**
 * Cohen's kappa of one pair of raters: plain (1960), and with linear and quadratic weights (1968). Distances are those
 * of the scale, so points that nobody used keep their place. The result is null when both raters gave one and the same
 * score throughout, since chance then explains everything.
 */
export function cohenKappa(pairs: RaterPairs): (pair: number, weights: Weights) => Kappas | null {
  const { firstRow, source, a, b } = pairs
  const points = Float64Array.from(pairs.points, (point) => point - pairs.points[0])
  const countsA = new Float64Array(points.length)
  const countsB = new Float64Array(points.length)

  return (pair, weights) => {
    let n = 0
    let equal = 0
    let distance = 0
    let squaredDistance = 0
    for (let row = firstRow[pair], end = firstRow[pair + 1]; row < end; row++) {
      const weight = weights[source[row]]
      const gap = Math.abs(points[a[row]] - points[b[row]])
      n += weight
      equal += weight * Number(gap === 0)
      distance += weight * gap
      squaredDistance += weight * gap * gap
      countsA[a[row]] += weight
      countsB[b[row]] += weight
    }
    if (n === 0) return null

    // Each expected disagreement is a sum over all n² combinations, which running totals give in one pass.
    let chanceEqual = 0
    let chanceDistance = 0
    let belowA = 0
    let belowB = 0
    let sumA = 0
    let sumB = 0
    let squares = 0
    for (let place = 0; place < points.length; place++) {
      const point = points[place]
      if (place > 0) chanceDistance += (point - points[place - 1]) * (belowA * (n - belowB) + belowB * (n - belowA))
      chanceEqual += countsA[place] * countsB[place]
      belowA += countsA[place]
      belowB += countsB[place]
      sumA += countsA[place] * point
      sumB += countsB[place] * point
      squares += (countsA[place] + countsB[place]) * point * point
      countsA[place] = countsB[place] = 0
    }
    if (chanceDistance === 0) return null
    return {
      plain: 1 - (n * (n - equal)) / (n * n - chanceEqual),
      linear: 1 - (n * distance) / chanceDistance,
      quadratic: 1 - (n * squaredDistance) / (n * squares - 2 * sumA * sumB),
      shared: n,
    }
  }
}
