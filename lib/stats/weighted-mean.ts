export interface SampleMean {
  mean: number
  sd: number
  /** The standard error of the mean. */
  error: number
  df: number
}

/**
 * The mean of two values or more that were drawn with unequal chances, each weighted by the inverse of its chance
 * (Hájek). With equal weights, all four figures are the usual ones.
 */
export function weightedMean(values: number[], weights: number[]): SampleMean {
  let [total, sum, squaredWeights] = [0, 0, 0]
  values.forEach((value, at) => {
    total += weights[at]
    sum += weights[at] * value
    squaredWeights += weights[at] ** 2
  })
  const [mean, size] = [sum / total, total ** 2 / squaredWeights]
  let [spread, variance] = [0, 0]
  values.forEach((value, at) => {
    const share = weights[at] / total
    spread += share * (value - mean) ** 2
    variance += (share * (value - mean)) ** 2 / (1 - share)
  })
  return { mean, sd: Math.sqrt(spread / (1 - 1 / size)), error: Math.sqrt(variance), df: Math.max(1, size - 1) }
}
