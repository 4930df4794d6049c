import type { Undefined } from './estimate'

/** What the two variables and their rows are called, for saying why a correlation is undefined. */
export interface SampleNames {
  x: string
  y: string
  rows: string
}

/** Two variables, sorted by x and ranked once, so that their correlations under any weights need no further sort. */
export interface PairedSample {
  size: number
  /** Shifted so that sums of squares keep their digits. */
  x: Float64Array
  y: Float64Array
  source: Int32Array
  /** The place of each value among the distinct values. */
  xLevel: Int32Array
  yLevel: Int32Array
  xLevels: number
  yLevels: number
  tooFew: Undefined
  constantX: Undefined
  constantY: Undefined
}

/** Values that are equal to nine places are ties: means of thirds differ in their last bits. */
export const tieKey = (value: number): number => Math.round(value * 1e9)

export function pairedSample(
  x: ArrayLike<number>,
  y: ArrayLike<number>,
  source: ArrayLike<number>,
  names: SampleNames = { x: 'the score', y: 'the mean rating', rows: 'texts' },
): PairedSample {
  const size = x.length
  const order = Array.from({ length: size }, (_, row) => row).sort((a, b) => x[a] - x[b])
  const sortedX = new Float64Array(order.map((row) => x[row]))
  const sortedY = new Float64Array(order.map((row) => y[row]))
  const [xLevel, xLevels] = levelsOf(sortedX)
  const [yLevel, yLevels] = levelsOf(sortedY)
  const [middleX, middleY] = [sortedX[size >> 1], sortedY[size >> 1]]
  return {
    size,
    x: sortedX.map((value) => value - middleX),
    y: sortedY.map((value) => value - middleY),
    source: new Int32Array(order.map((row) => source[row])),
    xLevel,
    yLevel,
    xLevels,
    yLevels,
    tooFew: { reason: `a correlation needs at least three ${names.rows}` },
    constantX: { reason: `${names.x} never varies` },
    constantY: { reason: `${names.y} never varies` },
  }
}

function levelsOf(values: Float64Array): [level: Int32Array, levels: number] {
  const keys = values.map(tieKey)
  const places = new Map<number, number>()
  for (const key of keys.toSorted()) if (!places.has(key)) places.set(key, places.size)
  const level = new Int32Array(keys.length)
  for (let row = 0; row < keys.length; row++) level[row] = places.get(keys[row])!
  return [level, places.size]
}
