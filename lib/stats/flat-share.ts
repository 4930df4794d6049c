import type { Estimate } from './estimate'
import { tieKey } from './levels'

const isFlat = (estimate: Estimate) =>
  estimate.value !== null && estimate.ci !== null && tieKey(estimate.ci[0]) === tieKey(estimate.ci[1])

/**
 * If every source gives the same share, so does every resample, and the interval claims a certainty that is not there.
 * The exact binomial bound says how common sources of another kind can be when none of these was one. They could have
 * any share from 0 to 1.
 */
export function widenedIfFlat(share: Estimate, sources: number): Estimate {
  if (share.value === null || !isFlat(share)) return share
  const unseen = 1 - 0.025 ** (1 / sources)
  return { value: share.value, ci: [share.value * (1 - unseen), share.value + (1 - share.value) * unseen] }
}

/** For a share of a few fixed things, such as pairs of systems, which moves in steps too large for resamples to show. */
export const withoutFlatInterval = (share: Estimate): Estimate =>
  share.value !== null && isFlat(share) ? { value: share.value, ci: null } : share
