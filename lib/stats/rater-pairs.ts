import type { Panel } from './panel'
import { placesAmong, usedPoints, type Places } from './used-points'

/** For every two raters who share a unit, what each said of the units they share. */
export interface RaterPairs {
  count: number
  raterA: Int32Array
  raterB: Int32Array
  /** Pair p holds the rows from `firstRow[p]` up to `firstRow[p + 1]`. */
  firstRow: Int32Array
  source: Int32Array
  /** Places in `points`. */
  a: Places
  b: Places
  points: number[]
}

/** Rows grow with the square of the raters per unit. This many take 240 MB. */
const MOST_ROWS = 30_000_000

/** Lists only the pairs that occur, as a crowd has millions that do not. Null if they would not fit in memory. */
export function raterPairs(panel: Panel): RaterPairs | null {
  const { firstRating, rater } = panel
  const { points, category } = usedPoints(panel)
  const ownRatings = Array.from({ length: panel.raters }, (): number[] => [])
  const unitOf = new Int32Array(rater.length)
  let rows = 0
  for (let unit = 0; unit < panel.units; unit++) {
    const size = firstRating[unit + 1] - firstRating[unit]
    rows += (size * (size - 1)) / 2
    unitOf.fill(unit, firstRating[unit], firstRating[unit + 1])
  }
  if (rows > MOST_ROWS) return null
  rater.forEach((who, rating) => ownRatings[who].push(rating))

  const [source, a, b] = [new Int32Array(rows), placesAmong(points.length, rows), placesAmong(points.length, rows)]
  const [raterA, raterB, firstRow]: number[][] = [[], [], [0]]
  ownRatings.forEach((ratings, who) => {
    const eachOverlap = (visit: (own: number, other: number) => void) => {
      for (const own of ratings) {
        for (let other = firstRating[unitOf[own]]; other < firstRating[unitOf[own] + 1]; other++) {
          if (rater[other] > who) visit(own, other)
        }
      }
    }
    const shared = new Map<number, number>()
    eachOverlap((_, other) => shared.set(rater[other], (shared.get(rater[other]) ?? 0) + 1))
    const nextRow = new Map<number, number>()
    for (const [partner, size] of shared) {
      nextRow.set(partner, firstRow[raterA.length])
      firstRow.push(firstRow[raterA.length] + size)
      raterA.push(who)
      raterB.push(partner)
    }
    eachOverlap((own, other) => {
      const row = nextRow.get(rater[other])!
      nextRow.set(rater[other], row + 1)
      source[row] = panel.source[unitOf[own]]
      a[row] = category[own]
      b[row] = category[other]
    })
  })
  return {
    count: raterA.length,
    raterA: Int32Array.from(raterA),
    raterB: Int32Array.from(raterB),
    firstRow: Int32Array.from(firstRow),
    source,
    a,
    b,
    points,
  }
}
