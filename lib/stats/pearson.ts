import type { Outcome, Weights } from './estimate'
import type { PairedSample } from './paired-sample'
import { pearsonOfSums } from './pearson-of-sums'

/** Pearson's r, with each row counted as often as its source's weight says. */
export function pearson(sample: PairedSample, weights: Weights): Outcome {
  const { size, x, y, source } = sample
  let n = 0
  let sumX = 0
  let sumY = 0
  let sumXX = 0
  let sumYY = 0
  let sumXY = 0
  for (let row = 0; row < size; row++) {
    const weight = weights[source[row]]
    const weightedX = weight * x[row]
    const weightedY = weight * y[row]
    n += weight
    sumX += weightedX
    sumY += weightedY
    sumXX += weightedX * x[row]
    sumYY += weightedY * y[row]
    sumXY += weightedX * y[row]
  }
  if (n < 3) return sample.tooFew
  if (sample.xLevels < 2 || sample.yLevels < 2) return sample.xLevels < 2 ? sample.constantX : sample.constantY
  // Only in a resample can a variable that varies come out constant, and there nobody reads the reason.
  return pearsonOfSums([n, sumX, sumY, sumXX, sumYY, sumXY]) ?? sample.constantY
}
