import type { Outcome, Weights } from './estimate'
import { midRanks } from './mid-ranks'
import type { PairedSample } from './paired-sample'

/** Spearman's rho: Pearson's r of the mid-ranks, which are taken anew under the weights. */
export function spearman(sample: PairedSample, weights: Weights): Outcome {
  const { size, xLevel, yLevel, source } = sample
  const rankX = new Float64Array(sample.xLevels)
  const rankY = new Float64Array(sample.yLevels)
  let n = 0
  for (let row = 0; row < size; row++) {
    const weight = weights[source[row]]
    rankX[xLevel[row]] += weight
    rankY[yLevel[row]] += weight
    n += weight
  }
  if (n < 3) return sample.tooFew
  const spreadX = midRanks(rankX, n)
  const spreadY = midRanks(rankY, n)
  if (spreadX === 0) return sample.constantX
  if (spreadY === 0) return sample.constantY
  let products = 0
  for (let row = 0; row < size; row++) products += weights[source[row]] * rankX[xLevel[row]] * rankY[yLevel[row]]
  return products / Math.sqrt(spreadX * spreadY)
}
