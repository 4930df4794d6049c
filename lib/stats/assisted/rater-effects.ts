import { sampleCorrelation } from 'simple-statistics'
import { FOLDS, groupMeans, type RatedSample } from './rated-sample'
import { fitApart } from './shrunken-fit'

/**
 * Per output, how lenient its raters were on the sources of the other folds. `residuals` is what the systems and the
 * scores leave of each output's mean rating.
 */
export function leniencies({ observations, mean, fold }: RatedSample, residuals: Float64Array): Float64Array {
  const raters = observations.reduce((most, own) => own.reduce((n, { rater }) => Math.max(n, rater + 1), most), 0)
  const offsets = Array.from({ length: FOLDS }, (_, out) => {
    const sums = { xx: new Float64Array(raters), xy: new Float64Array(raters), yy: 0, df: 0 }
    observations.forEach((own, at) => {
      if (fold[at] === out) return
      for (const { rater, value } of own) {
        const residual = value - mean[at] + residuals[at]
        sums.xx[rater]++
        sums.xy[rater] += residual
        sums.yy += residual ** 2
        sums.df++
      }
    })
    return fitApart(sums)
  })
  return Float64Array.from(
    observations,
    (own, at) => own.reduce((sum, { rater }) => sum + offsets[fold[at]][rater], 0) / own.length,
  )
}

/** In standard errors. Beyond it, the number of raters is taken to depend on the texts. */
const MOST_DEPENDENCE = 3

/**
 * Per output, its source's weight: the inverse of its variance, so that a source with three raters counts for more
 * than one with a single rater, though not for three. That is sound only if the raters were allotted by chance. Where
 * the sources with more raters are rated differently, as when disputed texts got another, all weigh the same.
 */
export function precisions(
  { observations, mean, source, sources, size }: RatedSample,
  residuals: Float64Array,
): Float64Array {
  const equal = new Float64Array(size).fill(1)
  const inverseRaters = Float64Array.from(observations, (own) => 1 / own.length)
  const ofSource = groupMeans(inverseRaters, source, sources)
  if (ofSource.every((value) => Math.abs(value - ofSource[0]) < 1e-9)) return equal
  const dependence = sampleCorrelation([...ofSource], [...groupMeans(residuals, source, sources)]) * Math.sqrt(sources)
  if (!(Math.abs(dependence) < MOST_DEPENDENCE)) return equal

  let [squares, df] = [0, 0]
  observations.forEach((own, at) => {
    for (const { value } of own) squares += (value - mean[at]) ** 2
    df += own.length - 1
  })
  const noise = squares / df
  const rest = residuals.reduce((sum, residual, at) => sum + residual ** 2 - noise * inverseRaters[at], 0) / size
  return noise > 0 ? Float64Array.from(source, (own) => 1 / (Math.max(rest / noise, 0.25) + ofSource[own])) : equal
}
