import { ROUNDING, type Outcome, type Weights } from './estimate'
import type { PairedSample } from './paired-sample'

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
  const spreadX = sumXX - sumX ** 2 / n
  const spreadY = sumYY - sumY ** 2 / n
  if (sample.xLevels < 2 || spreadX <= ROUNDING * sumXX) return sample.constantX
  if (sample.yLevels < 2 || spreadY <= ROUNDING * sumYY) return sample.constantY
  return Math.max(-1, Math.min(1, (sumXY - (sumX * sumY) / n) / Math.sqrt(spreadX * spreadY)))
}
