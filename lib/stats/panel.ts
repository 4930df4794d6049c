import { z } from 'zod'

export const scaleSchema = z.tuple([z.number(), z.number()])
export type Scale = z.output<typeof scaleSchema>

/**
 * The ratings of one criterion, in columns. A unit is a text that was judged. Units are sorted by source and ratings
 * by unit, so that a resample of sources is a weight on a run of rows and nothing is copied.
 */
export interface Panel {
  scale: Scale
  /** Ratings may lie between the points of the scale, so there are no categories to count. */
  decimals: boolean
  sources: number
  units: number
  raters: number
  /** Source s holds the units from `firstUnit[s]` up to `firstUnit[s + 1]`. */
  firstUnit: Int32Array
  /** Unit u holds the ratings from `firstRating[u]` up to `firstRating[u + 1]`. */
  firstRating: Int32Array
  /** Per unit. */
  source: Int32Array
  /** Per unit, the number that the caller gave it. */
  unitId: Int32Array
  /** Per rating. */
  rater: Int32Array
  /** Per rating, as it was given. */
  score: Float64Array
  /** Per rating, the score as means and correlations use it: normalised, or as it was given. */
  value: Float64Array
}

/** Ratings in any order. Units, sources and raters are numbered from 0, and a rater rates a unit at most once. */
export interface RatingColumns {
  unit: ArrayLike<number>
  rater: ArrayLike<number>
  score: ArrayLike<number>
}

/** Sorts ratings into a panel. Sources and units without a rating are left out; raters keep their numbers. */
export function buildPanel(
  ratings: RatingColumns,
  sourceOfUnit: ArrayLike<number>,
  scale: Scale,
  decimals = false,
): Panel {
  const { unit, rater, score } = ratings
  const order = Int32Array.from({ length: unit.length }, (_, row) => row).sort(
    (a, b) => sourceOfUnit[unit[a]] - sourceOfUnit[unit[b]] || unit[a] - unit[b] || score[a] - score[b],
  )
  const [firstUnit, firstRating, source, unitId]: number[][] = [[], [], [], []]
  let raters = 0
  order.forEach((row, position) => {
    raters = Math.max(raters, rater[row] + 1)
    const previous = unitId.at(-1)
    if (unit[row] === previous) return
    if (previous === undefined || sourceOfUnit[previous] !== sourceOfUnit[unit[row]]) firstUnit.push(unitId.length)
    firstRating.push(position)
    source.push(firstUnit.length - 1)
    unitId.push(unit[row])
  })
  const scores = Float64Array.from(order, (row) => score[row])
  return {
    scale,
    decimals: decimals || !scores.every(Number.isInteger),
    sources: firstUnit.length,
    units: unitId.length,
    raters,
    firstUnit: Int32Array.from(firstUnit.concat(unitId.length)),
    firstRating: Int32Array.from(firstRating.concat(order.length)),
    source: Int32Array.from(source),
    unitId: Int32Array.from(unitId),
    rater: order.map((row) => rater[row]),
    score: scores,
    value: Float64Array.from(scores),
  }
}
