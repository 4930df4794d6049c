import { NOBODY_OVERLAPS, onePointOnly, type AgreementTotals } from './agreement-totals'
import type { Outcome } from './estimate'

/**
 * Fleiss' kappa (1971), in Gwet's form for unequal numbers of raters: a unit with one rating says nothing about
 * agreement, but still tells how common each point is.
 */
export function fleissKappa(totals: AgreementTotals): Outcome {
  const { agreeing, pairableUnits, shares, units } = totals
  if (pairableUnits === 0) return NOBODY_OVERLAPS
  const chance = shares.reduce((sum, share) => sum + (share / units) ** 2, 0)
  return onePointOnly(totals, shares) ?? (agreeing / pairableUnits - chance) / (1 - chance)
}
