import { NOBODY_OVERLAPS, onePointOnly, type AgreementTotals } from './agreement-totals'
import { ROUNDING, type Outcome } from './estimate'

/**
 * The one-way intraclass correlation (Shrout and Fleiss 1979): the reliability of one rating, or of a unit's mean.
 * With unequal numbers of raters, k is the analysis of variance's n0.
 */
export function intraclassCorrelation(totals: AgreementTotals, of: 'one' | 'mean'): Outcome {
  const { units, ratings, sizeSquares, sum, squares, withinSquares } = totals
  if (totals.pairableUnits === 0) return NOBODY_OVERLAPS
  const constant = onePointOnly(totals, totals.shares)
  if (constant) return constant
  if (units < 2) return { reason: 'only one text was rated' }
  const totalSquares = squares - sum ** 2 / ratings
  if (totalSquares <= ROUNDING * squares) return { reason: 'no rater varied their ratings' }

  const between = Math.max(0, totalSquares - withinSquares) / (units - 1)
  const within = withinSquares / (ratings - units)
  const k = (ratings - sizeSquares / ratings) / (units - 1)
  if (of === 'one') return (between - within) / (between + (k - 1) * within)
  if (totalSquares - withinSquares <= ROUNDING * squares) return { reason: 'every text has the same mean rating' }
  return (between - within) / between
}
