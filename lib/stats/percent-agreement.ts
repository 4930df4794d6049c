import { NOBODY_OVERLAPS, type AgreementTotals } from './agreement-totals'
import type { Outcome } from './estimate'

/** The chance, from 0 to 1, that two raters of one unit chose the same point. Every unit counts the same. */
export function percentAgreement({ agreeing, pairableUnits }: AgreementTotals): Outcome {
  return pairableUnits === 0 ? NOBODY_OVERLAPS : agreeing / pairableUnits
}
