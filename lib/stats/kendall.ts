import type { Outcome, Weights } from './estimate'
import type { PairedSample } from './paired-sample'

/**
 * Kendall's tau-b under weights, in n log n steps. Rows come in order of x, and a Fenwick tree over the values of y
 * tells how many earlier rows lie below each one.
 */
export function kendall(sample: PairedSample, weights: Weights): Outcome {
  const { size, xLevel, yLevel, yLevels, source } = sample
  const tree = new Float64Array(yLevels + 1)
  const earlierAt = new Float64Array(yLevels)
  let earlier = 0
  let concordance = 0
  let tiedX = 0
  for (let from = 0, to = 0; from < size; from = to) {
    // Rows tied on x are compared with earlier rows before any of them joins the tree.
    let tied = 0
    for (; to < size && xLevel[to] === xLevel[from]; to++) {
      const weight = weights[source[to]]
      if (weight === 0) continue
      let below = 0
      for (let node = yLevel[to]; node > 0; node -= node & -node) below += tree[node]
      const above = earlier - below - earlierAt[yLevel[to]]
      concordance += weight * (below - above)
      tied += weight
    }
    if (tied === 0) continue
    for (let row = from; row < to; row++) {
      const weight = weights[source[row]]
      earlierAt[yLevel[row]] += weight
      for (let node = yLevel[row] + 1; node <= yLevels; node += node & -node) tree[node] += weight
    }
    earlier += tied
    tiedX += tied * tied
  }
  if (earlier < 3) return sample.tooFew
  const untiedX = (earlier ** 2 - tiedX) / 2
  const untiedY = (earlier ** 2 - earlierAt.reduce((sum, count) => sum + count * count, 0)) / 2
  if (untiedX === 0) return sample.constantX
  if (untiedY === 0) return sample.constantY
  return concordance / Math.sqrt(untiedX * untiedY)
}
