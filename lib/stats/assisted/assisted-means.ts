import { predictRatings } from './predict-ratings'
import { groupMeans, lessGroupMeans, ofRated, type RatedSample } from './rated-sample'
import { leniencies, precisions } from './rater-effects'
import type { ScoredPool } from './scored-pool'

/** An estimate whose error is a sum of independent parts, one per source of the pool. */
export interface Linear {
  value: number
  parts: Float64Array
  /** Student's degrees of freedom: the effective number of rated sources, less one. */
  df: number
}

export interface Sampled {
  /** Per source of the pool, its chance of being drawn, or any multiple of that. */
  chance: Float64Array
  /** For wins and losses, where every judged pair counts alike and no rater can be lenient. */
  pairwise?: boolean
}

function weightedMeans(pool: ScoredPool, sample: RatedSample, values: Float64Array, weights: Float64Array): Linear[] {
  const { system, systems, row } = sample
  const means = groupMeans(values, system, systems, weights)
  const [totals, squares] = [new Float64Array(systems), new Float64Array(systems)]
  weights.forEach((weight, at) => {
    totals[system[at]] += weight
    squares[system[at]] += weight ** 2
  })
  const estimates = Array.from(means, (value, at) => ({
    value,
    parts: new Float64Array(pool.sources),
    df: Math.max(1, totals[at] ** 2 / squares[at] - 1),
  }))
  weights.forEach((weight, at) => {
    const share = weight / totals[system[at]]
    // A residual is too small by the output's own pull on the mean. With equal weights this is the familiar n - 1.
    estimates[system[at]].parts[pool.source[row[at]]] +=
      (share * (values[at] - means[system[at]])) / Math.sqrt(1 - share)
  })
  return estimates
}

function addMultiples(sums: Float64Array, values: Float64Array, factors: Float64Array, system: Int32Array): void {
  for (let row = 0; row < values.length; row++) sums[row] += factors[system[row]] * values[row]
}

/** The pool is itself a sample of the sources that there could be, so its mean prediction has an error too. */
function addPoolError(estimates: Linear[], pool: ScoredPool, sample: RatedSample, coefficients: Float64Array[]): void {
  const { source, system, systems, scores, features } = pool
  const predicted = new Float64Array(source.length)
  pool.present.forEach((present, score) => {
    const sizes = new Float64Array(systems)
    for (let row = 0; row < present.length; row++) sizes[system[row]] += present[row]
    const ratedShare = groupMeans(ofRated(present, sample), sample.system, systems)
    for (let column = score; column < features.length; column += scores) {
      const factors = sizes.map((size, at) => (size > 0 ? (coefficients[at][column] * ratedShare[at]) / size : 0))
      if (factors.some(Boolean)) addMultiples(predicted, features[column], factors, system)
    }
  })
  for (let row = 0; row < source.length; row++) estimates[system[row]].parts[source[row]] += predicted[row]
}

/**
 * Each system's mean, plain and prediction-powered (PPI++, Angelopoulos et al. 2023; cross-fitted as in Zrnic and
 * Candès 2024). The second is the mean of the ratings, less how far the scores say that the rated outputs lie above
 * their pool. Wrong predictions add noise to it, but no bias. Systems with fewer than two rated outputs get NaN.
 */
export function assistedMeans(
  pool: ScoredPool,
  sample: RatedSample,
  { chance, pairwise }: Sampled,
): { plain: Linear[]; assisted: Linear[] } {
  const { mean, row, system, systems, size, observations } = sample
  const drawn = Float64Array.from(row, (own, at) => (pairwise ? observations[at].length : 1) / chance[pool.source[own]])
  const { rated, coefficients } = predictRatings(pool, sample)
  const adjusted = mean.map((value, at) => value - rated[at])
  const residuals = lessGroupMeans(adjusted, system, systems)
  const weights = pairwise ? drawn : precisions(sample, residuals).map((precision, at) => precision * drawn[at])

  // Only the differences in leniency between systems' raters are taken out. Their common level stays in every mean.
  const leniency = pairwise ? new Float64Array(size) : leniencies(sample, residuals)
  const [level] = weightedMeans(pool, { ...sample, system: new Int32Array(size), systems: 1 }, leniency, weights)
  const fair = adjusted.map((value, at) => value - leniency[at] + level.value)
  const assisted = weightedMeans(pool, sample, fair, weights)
  for (const { parts } of assisted)
    for (let source = 0; source < parts.length; source++) parts[source] += level.parts[source]
  addPoolError(assisted, pool, sample, coefficients)
  return { plain: weightedMeans(pool, sample, mean, drawn), assisted }
}

export function variance({ parts }: Linear): number {
  let sum = 0
  for (let source = 0; source < parts.length; source++) sum += parts[source] ** 2
  return sum
}

export function differenceOf(a: Linear, b: Linear): Linear {
  const parts = new Float64Array(a.parts.length)
  for (let source = 0; source < parts.length; source++) parts[source] = a.parts[source] - b.parts[source]
  return { value: a.value - b.value, parts, df: Math.min(a.df, b.df) }
}
