import { FOLDS, groupMeans, lessGroupMeans, ofRated, type RatedSample } from './rated-sample'
import type { ScoredPool } from './scored-pool'
import { fitApart, fitTogether, type Sums } from './shrunken-fit'

export interface Predictions {
  /** Per rated output, how far its rating should lie above its system's mean in the pool. No fit saw its source. */
  rated: Float64Array
  /** Per system, the coefficient of each of the pool's features, averaged over the folds. */
  coefficients: Float64Array[]
}

const folds = Array.from({ length: FOLDS }, (_, fold) => fold)

/** Per fold, the sum of a · b over the other folds. */
function productsWithout(a: Float64Array, b: Float64Array, fold: Int32Array): Float64Array {
  const own = new Float64Array(FOLDS)
  for (let at = 0; at < a.length; at++) own[fold[at]] += a[at] * b[at]
  const total = own.reduce((sum, value) => sum + value, 0)
  return own.map((value) => total - value)
}

/** Per fold, XᵀX of the other folds. */
function squaresWithout(columns: Float64Array[], fold: Int32Array): Float64Array[] {
  const squares = folds.map(() => new Float64Array(columns.length ** 2))
  columns.forEach((a, i) => {
    for (let j = 0; j <= i; j++) {
      productsWithout(a, columns[j], fold).forEach((sum, out) => (squares[out][i * columns.length + j] = sum))
    }
  })
  return squares
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at]
  return sum
}

function combine(columns: Float64Array[], coefficients: ArrayLike<number>): Float64Array {
  const sums = new Float64Array(columns[0].length)
  columns.forEach((column, at) => {
    const coefficient = coefficients[at]
    if (coefficient !== 0) for (let row = 0; row < sums.length; row++) sums[row] += coefficient * column[row]
  })
  return sums
}

/**
 * Predicts each fold's ratings from the other folds, in three ridge regressions that all systems share:
 *
 * 1. which outputs of a source are rated above its others, which is what matters to a difference between systems;
 * 2. what that leaves of which sources are rated high, which matters to a system's mean;
 * 3. for each system, a multiple of those two, since scores say little of a system that is always good.
 */
export function predictRatings(pool: ScoredPool, sample: RatedSample): Predictions {
  const { source, sources, system, systems, fold, size } = sample
  const features = pool.features.map((column) => ofRated(column, sample))
  const bySystem = (values: Float64Array) => lessGroupMeans(values, system, systems)
  const withinSource = (values: Float64Array) => lessGroupMeans(bySystem(values), source, sources)
  const ofSources = (values: Float64Array) => groupMeans(bySystem(values), source, sources)
  const sourceFold = Int32Array.from({ length: sources }, (_, at) => at % FOLDS)

  const own = features.slice(0, 2 * pool.scores)
  const [within, between] = [own.map(withinSource), features.slice(own.length).map(ofSources)]
  const [withinSquares, betweenSquares] = [squaresWithout(within, fold), squaresWithout(between, sourceFold)]
  const ratingsWithin = withinSource(sample.mean)

  const rated = new Float64Array(size)
  const coefficients = Array.from({ length: systems }, () => new Float64Array(features.length))
  for (const out of folds) {
    const training = (values: Float64Array, of: Int32Array) => values.map((value, at) => (of[at] === out ? 0 : value))
    const sumsOf = (columns: Float64Array[], xx: Float64Array, y: Float64Array, df: number): Sums => ({
      xx,
      xy: Float64Array.from(columns, (column) => dot(column, y)),
      yy: dot(y, y),
      df,
    })
    const left = (predicted: Float64Array) => sample.mean.map((value, at) => value - predicted[at])
    const trainingSources = sourceFold.filter((each) => each !== out).length
    const df = fold.filter((each) => each !== out).length - trainingSources - (systems - 1)

    const first = fitTogether(sumsOf(within, withinSquares[out], training(ratingsWithin, fold), df))
    const leftOfSources = training(ofSources(left(combine(own, first))), sourceFold)
    const second = fitTogether(sumsOf(between, betweenSquares[out], leftOfSources, trainingSources - 1))
    const both = [...first, ...second]
    const predicted = combine(features, both)

    const [x, y] = [training(bySystem(predicted), fold), training(withinSource(left(predicted)), fold)]
    const [xx, xy] = [new Float64Array(systems), new Float64Array(systems)]
    for (let at = 0; at < size; at++) {
      xx[system[at]] += x[at] ** 2
      xy[system[at]] += x[at] * y[at]
    }
    const multiples = fitApart({ xx, xy, yy: dot(y, y), df }).map((extra) => Math.max(0, 1 + extra))

    for (let at = 0; at < size; at++) if (fold[at] === out) rated[at] = multiples[system[at]] * predicted[at]
    coefficients.forEach((sums, at) =>
      both.forEach((value, column) => (sums[column] += (multiples[at] * value) / FOLDS)),
    )
  }
  return { rated, coefficients }
}
