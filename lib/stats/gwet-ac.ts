import { NOBODY_OVERLAPS, type AgreementTotals } from './agreement-totals'
import type { Outcome } from './estimate'

/**
 * Gwet's AC1 (2008), or AC2 with quadratic weights. Their chance agreement shrinks as ratings pile up on one point,
 * where kappa's grows. Every point of the scale is a category, used or not.
 */
export function gwetAc(totals: AgreementTotals, weighting: 'none' | 'quadratic'): Outcome {
  const { agreeing, scoreDistance, pairableUnits, shares, units, scale } = totals
  if (pairableUnits === 0) return NOBODY_OVERLAPS
  const q = scale[1] - scale[0] + 1
  if (q < 2) return { reason: `every rating was ${scale[0]}, and the scale has no other point` }

  const weighted = weighting === 'quadratic'
  const observed = weighted ? 1 - scoreDistance / pairableUnits / (q - 1) ** 2 : agreeing / pairableUnits
  // The sum over all cells of 1 - (k - l)² / (q - 1)², in closed form.
  const weightSum = weighted ? q ** 2 * (1 - (q + 1) / (6 * (q - 1))) : q
  const spread = shares.reduce((sum, share) => sum + (share / units) * (1 - share / units), 0)
  const chance = (weightSum / (q * (q - 1))) * spread
  return (observed - chance) / (1 - chance)
}
