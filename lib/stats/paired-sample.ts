import type { Undefined } from './estimate'
import { levelsOf } from './levels'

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

export function pairedSample(
  x: ArrayLike<number>,
  y: ArrayLike<number>,
  source: ArrayLike<number>,
  names: SampleNames = { x: 'the score', y: 'the mean rating', rows: 'texts' },
): PairedSample {
  const size = x.length
  const [byX, byY] = [levelsOf(x), levelsOf(y)]
  const [middleX, middleY] = [x[byX.order[size >> 1]], y[byY.order[size >> 1]]]
  const sample = {
    size,
    x: new Float64Array(size),
    y: new Float64Array(size),
    source: new Int32Array(size),
    xLevel: new Int32Array(size),
    yLevel: new Int32Array(size),
    xLevels: byX.levels,
    yLevels: byY.levels,
    tooFew: { reason: `a correlation needs at least three ${names.rows}` },
    constantX: { reason: `${names.x} never varies` },
    constantY: { reason: `${names.y} never varies` },
  }
  byX.order.forEach((row, at) => {
    sample.x[at] = x[row] - middleX
    sample.y[at] = y[row] - middleY
    sample.source[at] = source[row]
    sample.xLevel[at] = byX.level[row]
    sample.yLevel[at] = byY.level[row]
  })
  return sample
}
