import { sampleVariance } from 'simple-statistics'
import type { Spread } from '../stats/detectable-difference'
import type { CriterionPanel } from './criterion-panel'
import type { Comparison } from './report'

/**
 * Splits what blurs a comparison of two systems into the raters' noise, which more raters average out, and the
 * outputs' own variation, which only more sources do. With the pilot's own number of raters, the two add up to the
 * variance that its paired tests saw.
 */
export function measureSpread({ panel, means }: CriterionPanel, comparisons: Comparison[]): Spread | null {
  const { units, firstRating, value } = panel
  if (units < 2 || value.length === units) return null
  let [withinSquares, inverseSizes] = [0, 0]
  for (let unit = 0; unit < units; unit++) {
    for (const x of value.subarray(firstRating[unit], firstRating[unit + 1])) withinSquares += (x - means[unit]) ** 2
    inverseSizes += 1 / (firstRating[unit + 1] - firstRating[unit])
  }
  const paired = comparisons.filter(({ test }) => test === 'paired')
  const df = paired.reduce((sum, { sources }) => sum + sources.shared - 1, 0)
  const ofMean =
    df > 0
      ? paired.reduce((sum, { sd, sources }) => sum + (sources.shared - 1) * sd ** 2, 0) / df / 2
      : sampleVariance([...means])
  // A rater's leniency cancels between outputs that they rate side by side, so the noise that matters can be less.
  const raters = units / inverseSizes
  const noise = Math.min(withinSquares / (value.length - units), ofMean * raters)
  return { outputs: Math.max(0, ofMean - noise / raters), noise }
}
