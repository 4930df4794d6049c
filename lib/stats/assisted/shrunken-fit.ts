/** The sums that a regression through the origin needs. `df` is how many independent observations lie behind them. */
export interface Sums {
  /** XᵀX, row by row, of which only the lower triangle is read. For `fitApart`, only its diagonal. */
  xx: Float64Array
  xy: Float64Array
  yy: number
  df: number
}

interface Fit {
  coefficients: Float64Array
  /** The logarithm of the determinant of I + XᵀX / penalty: what the fit's freedom costs. */
  freedom: number
}

/** How many times the noise the features might explain, from next to nothing to nearly all. */
const SIGNALS = [0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 100]

/**
 * Ridge regression with the penalty under which the data are most likely (empirical Bayes). If they are likeliest
 * without the features, all coefficients are 0, which is why useless scores cost next to nothing.
 */
function likeliest({ xy, yy, df }: Sums, trace: number, fitWith: (penalty: number) => Fit): Float64Array {
  let best: Float64Array = new Float64Array(xy.length)
  if (!(df > 2 && yy > 1e-12 && trace > 1e-12)) return best
  let least = df * Math.log(yy)
  for (const signal of SIGNALS) {
    const { coefficients, freedom } = fitWith(trace / (df * signal))
    const explained = coefficients.reduce((sum, coefficient, at) => sum + coefficient * xy[at], 0)
    const deviance = df * Math.log(yy - explained) + freedom
    if (deviance < least) [best, least] = [coefficients, deviance]
  }
  return best
}

/** For features that may overlap, such as several metrics. It solves by Cholesky's method. */
export function fitTogether(sums: Sums): Float64Array {
  const { xx, xy } = sums
  const size = xy.length
  const trace = xy.reduce((sum, _, at) => sum + xx[at * size + at], 0)
  const factor = new Float64Array(size * size)
  return likeliest(sums, trace, (penalty) => {
    const coefficients = xy.slice()
    let freedom = 0
    for (let i = 0; i < size; i++) {
      for (let j = 0; j <= i; j++) {
        let rest = xx[i * size + j] + (i === j ? penalty : 0)
        for (let k = 0; k < j; k++) rest -= factor[i * size + k] * factor[j * size + k]
        factor[i * size + j] = i === j ? Math.sqrt(rest) : rest / factor[j * size + j]
      }
      for (let k = 0; k < i; k++) coefficients[i] -= factor[i * size + k] * coefficients[k]
      coefficients[i] /= factor[i * size + i]
      freedom += Math.log(factor[i * size + i] ** 2 / penalty)
    }
    for (let i = size - 1; i >= 0; i--) {
      for (let k = i + 1; k < size; k++) coefficients[i] -= factor[k * size + i] * coefficients[k]
      coefficients[i] /= factor[i * size + i]
    }
    return { coefficients, freedom }
  })
}

/** For features of which each observation has only one, such as a slope per system or an offset per rater. */
export function fitApart(sums: Sums): Float64Array {
  const { xx, xy } = sums
  const trace = xx.reduce((sum, value) => sum + value, 0)
  return likeliest(sums, trace, (penalty) => ({
    coefficients: xy.map((value, at) => value / (xx[at] + penalty)),
    freedom: xx.reduce((sum, value) => sum + Math.log1p(value / penalty), 0),
  }))
}
