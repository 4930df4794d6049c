import { NOBODY_OVERLAPS } from './agreement-totals'
import { cohenKappa } from './cohen-kappa'
import type { Outcome, Weights } from './estimate'
import type { RaterPairs } from './rater-pairs'

/**
 * Plain, linear and quadratic Cohen's kappa, each averaged over all pairs of raters with the number of shared units
 * as weight. Pairs whose kappa is undefined are left out. With a `stride` of 3, only every third pair counts.
 */
export function meanCohenKappa(pairs: RaterPairs, stride = 1): (weights: Weights) => Outcome[] {
  const kappasOf = cohenKappa(pairs)
  const constant = {
    reason:
      pairs.points.length === 1
        ? `every rating was ${pairs.points[0]}`
        : 'each two raters gave one and the same score to all the texts they share',
  }
  return (weights) => {
    let [plain, linear, quadratic, shared] = [0, 0, 0, 0]
    for (let pair = 0; pair < pairs.count; pair += stride) {
      const kappas = kappasOf(pair, weights)
      if (!kappas) continue
      plain += kappas.shared * kappas.plain
      linear += kappas.shared * kappas.linear
      quadratic += kappas.shared * kappas.quadratic
      shared += kappas.shared
    }
    if (shared === 0) return Array(3).fill(pairs.count === 0 ? NOBODY_OVERLAPS : constant)
    return [plain / shared, linear / shared, quadratic / shared]
  }
}
