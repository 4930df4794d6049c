import type { Undefined, Weights } from './estimate'
import type { Panel, Scale } from './panel'
import { sourceSums } from './source-sums'
import { usedPoints, type Places } from './used-points'

const scalars = [
  'units',
  'ratings',
  /** Σ (ratings of a unit)². */
  'sizeSquares',
  'sum',
  'squares',
  /** Squared deviations of values from their unit's mean. */
  'withinSquares',
  /** A unit is pairable when it has two ratings or more. */
  'pairableUnits',
  'pairableRatings',
  'pairableSum',
  'pairableSquares',
  /** Per pairable unit, the share of its pairs of ratings that are equal. */
  'agreeing',
  /** Per pairable unit, the mean squared difference between two of its scores. */
  'scoreDistance',
  /** Per pairable unit of m ratings, Σ (difference between two values)² / (m - 1), over ordered pairs. */
  'valueDistance',
] as const
type Scalar = (typeof scalars)[number]
const slot = Object.fromEntries(scalars.map((name, index) => [name, index])) as Record<Scalar, number>

/** All that Fleiss' kappa, Krippendorff's alpha, Gwet's coefficients and the ICC need to know of a sample. */
export interface AgreementTotals extends Record<Scalar, number> {
  scale: Scale
  points: number[]
  /** Per point, the sum over units of the share of the unit's ratings that chose it. */
  shares: Float64Array
  /** Per point, how many pairable ratings chose it. */
  pairable: Float64Array
  /** The cells of Krippendorff's coincidence matrix above its diagonal that are not empty. None with decimals. */
  coincidences: Float64Array
  /** Squared differences summed over that whole matrix, if each point stands at the given position. */
  distanceWith(positions: Float64Array): number
}

export const NOBODY_OVERLAPS: Undefined = { reason: 'no text was rated by two raters' }

export const NO_CATEGORIES: Undefined = { reason: 'it needs categories, and these ratings have decimals' }

/** Why there is no chance agreement to correct for, if all of `counts` fall on one point. */
export function onePointOnly({ points, shares }: AgreementTotals, counts: Float64Array): Undefined | undefined {
  const chosen = counts.findIndex((count) => count > 0)
  if (counts.findLastIndex((count) => count > 0) > chosen) return undefined
  const others = shares.some((share, place) => share > 0 && place !== chosen)
  return { reason: `every rating ${others ? 'of a text with two or more raters ' : ''}was ${points[chosen]}` }
}

/** Reads a panel once, and returns a function that gives its totals under any weights on the sources. */
export function agreementTotals(panel: Panel): (weights: Weights) => AgreementTotals {
  const { firstUnit, firstRating, score, value } = panel
  const { points, category } = usedPoints(panel)
  const [sharesAt, pairableAt, cellsAt] = [0, 1, 2].map((block) => scalars.length + block * points.length)
  const cells: [number, number][] = []
  const cellNumbers = new Map<number, number>()
  const cellOf = (low: number, high: number) => {
    const key = low * points.length + high
    if (!cellNumbers.has(key)) cellNumbers.set(key, cells.push([low, high]) - 1)
    return cellNumbers.get(key)!
  }
  // Sums of squares lose their digits far from zero.
  const origin = value[0] ?? 0

  function addUnit(from: number, to: number, add: (slot: number, amount: number) => void) {
    const size = to - from
    const runs: { place: number; count: number }[] = []
    let [sum, squares, scoreSum, scoreSquares] = [0, 0, 0, 0]
    for (let rating = from; rating < to; rating++) {
      sum += value[rating] - origin
      squares += (value[rating] - origin) ** 2
      scoreSum += score[rating] - score[from]
      scoreSquares += (score[rating] - score[from]) ** 2
      // A unit's ratings are sorted by score.
      if (runs.at(-1)?.place === category[rating]) runs[runs.length - 1].count++
      else runs.push({ place: category[rating], count: 1 })
    }
    const within = Math.max(0, squares - sum ** 2 / size)
    add(slot.units, 1)
    add(slot.ratings, size)
    add(slot.sizeSquares, size ** 2)
    add(slot.sum, sum)
    add(slot.squares, squares)
    for (const { place, count } of runs) add(sharesAt + place, count / size)
    if (size < 2) return

    add(slot.withinSquares, within)
    add(slot.pairableUnits, 1)
    add(slot.pairableRatings, size)
    add(slot.pairableSum, sum)
    add(slot.pairableSquares, squares)
    add(slot.scoreDistance, (2 * (scoreSquares - scoreSum ** 2 / size)) / (size - 1))
    add(slot.valueDistance, (2 * size * within) / (size - 1))
    runs.forEach(({ place, count }, run) => {
      add(slot.agreeing, (count * (count - 1)) / (size * (size - 1)))
      add(pairableAt + place, count)
      if (panel.decimals) return
      for (const other of runs.slice(run + 1)) {
        add(cellsAt + cellOf(place, other.place), (count * other.count) / (size - 1))
      }
    })
  }

  const totalsUnder = sourceSums(
    panel.sources,
    (source, add) => {
      for (let unit = firstUnit[source]; unit < firstUnit[source + 1]; unit++) {
        addUnit(firstRating[unit], firstRating[unit + 1], add)
      }
    },
    cellsAt,
  )
  return (weights) => {
    const totals = totalsUnder(weights)
    const named = {
      scale: panel.scale,
      points,
      shares: totals.subarray(sharesAt, pairableAt),
      pairable: totals.subarray(pairableAt, cellsAt),
      coincidences: totals.subarray(cellsAt),
      distanceWith: (positions: Float64Array) =>
        panel.decimals
          ? distanceInUnits(panel, category, weights, positions)
          : distanceInCells(cells, totals.subarray(cellsAt), positions),
    } as AgreementTotals
    for (const name of scalars) named[name] = totals[slot[name]]
    return named
  }
}

function distanceInCells(cells: [number, number][], coincidences: Float64Array, positions: Float64Array): number {
  let distance = 0
  for (let cell = 0; cell < cells.length; cell++) {
    distance += 2 * coincidences[cell] * (positions[cells[cell][0]] - positions[cells[cell][1]]) ** 2
  }
  return distance
}

/** With decimals, nearly every two ratings of a unit would have a cell of their own. This reads each rating once. */
function distanceInUnits(panel: Panel, category: Places, weights: Weights, positions: Float64Array): number {
  const { units, source, firstRating } = panel
  let distance = 0
  for (let unit = 0; unit < units; unit++) {
    const from = firstRating[unit]
    const size = firstRating[unit + 1] - from
    if (size < 2 || weights[source[unit]] === 0) continue
    let sum = 0
    let squares = 0
    for (let rating = from + 1; rating < from + size; rating++) {
      const gap = positions[category[rating]] - positions[category[from]]
      sum += gap
      squares += gap * gap
    }
    distance += (weights[source[unit]] * 2 * (size * squares - sum * sum)) / (size - 1)
  }
  return distance
}
