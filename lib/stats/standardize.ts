import { tieKey } from './levels'

/** Values with mean 0 and variance 1, or null if they never vary. A missing value (NaN) becomes the mean. */
export function standardize(values: Float64Array): Float64Array | null {
  let [n, sum, squares] = [0, 0, 0]
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) continue
    n++
    sum += values[row]
  }
  const deviations = values.map((value) => (Number.isNaN(value) ? 0 : value - sum / n))
  for (let row = 0; row < values.length; row++) squares += deviations[row] ** 2
  const spread = Math.sqrt(squares / n)
  return tieKey(spread) > 0 ? deviations.map((deviation) => deviation / spread) : null
}
