import { NOBODY_OVERLAPS, onePointOnly, type AgreementTotals } from './agreement-totals'
import { ROUNDING, type Outcome } from './estimate'
import { midRanks } from './mid-ranks'

/** Krippendorff's alpha: one minus observed over expected disagreement, among units with two ratings or more. */
export function krippendorffAlpha(totals: AgreementTotals, level: 'nominal' | 'ordinal' | 'interval'): Outcome {
  if (totals.pairableUnits === 0) return NOBODY_OVERLAPS
  const constant = onePointOnly(totals, totals.pairable)
  if (constant) return constant
  const [observed, expected] = disagreements[level](totals)
  if (expected === 0) return { reason: 'no rater varied their ratings' }
  return 1 - ((totals.pairableRatings - 1) * observed) / expected
}

/** Distances summed over the coincidence matrix, and over all ordered pairs of pairable ratings. */
const disagreements = {
  nominal({ coincidences, pairable, pairableRatings: n }: AgreementTotals) {
    const observed = 2 * coincidences.reduce((sum, count) => sum + count, 0)
    return [observed, n ** 2 - pairable.reduce((sum, count) => sum + count ** 2, 0)]
  },

  // The ordinal distance between two points is the squared difference of their mid-ranks.
  ordinal({ distanceWith, pairable, pairableRatings: n }: AgreementTotals) {
    const ranks = pairable.slice()
    const squares = midRanks(ranks, n)
    return [distanceWith(ranks), 2 * n * squares]
  },

  interval({ valueDistance, pairableSum, pairableSquares, pairableRatings: n }: AgreementTotals) {
    const deviations = pairableSquares - pairableSum ** 2 / n
    return [valueDistance, deviations > ROUNDING * pairableSquares ? 2 * n * deviations : 0]
  },
}
