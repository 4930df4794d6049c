import { studentQuantile } from './student'

/** Variances, in squared points of the scale. */
export interface Spread {
  /** Of the true quality of one system's outputs, once what all systems share on a source is taken out. */
  outputs: number
  /** Of one rating around the true quality of its text. */
  noise: number
}

export interface StudySize {
  sources: number
  ratersPerItem: number
  /** The share of sources that get `ratersPerItem` raters, if the others get one. */
  share?: number
  systems: number
}

/**
 * The smallest true difference between two systems' means that the paired test finds four times in five, at 5% for
 * the family of all pairs of systems. It takes Holm's first and strictest step, so it errs on the safe side.
 */
export function detectableDifference(
  { outputs, noise }: Spread,
  { sources, ratersPerItem, share = 1, systems }: StudySize,
): number | null {
  if (sources < 2) return null
  const tests = Math.max(1, (systems * (systems - 1)) / 2)
  const error = Math.sqrt((2 * (outputs + noise * (1 - share + share / ratersPerItem))) / sources)
  return (studentQuantile(1 - 0.025 / tests, sources - 1) + studentQuantile(0.8, sources - 1)) * error
}
