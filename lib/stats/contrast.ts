import type { Interval } from './estimate'
import { tieKey } from './levels'
import { studentQuantile, studentTwoSided } from './student'

export interface Observation {
  source: number
  value: number
}

/** A mean, and how far each source pulls it. */
export interface ClusteredMean {
  value: number
  pulls: Map<number, number>
}

export function clusteredMean(observations: Observation[]): ClusteredMean {
  const n = observations.length
  const value = observations.reduce((sum, each) => sum + each.value, 0) / n
  const pulls = new Map<number, number>()
  for (const each of observations) pulls.set(each.source, (pulls.get(each.source) ?? 0) + (each.value - value) / n)
  return { value, pulls }
}

/**
 * One mean less another, or less zero, with Student's 95% interval and two-sided p. The two may share sources, and even
 * observations, since the standard error is summed source by source.
 */
export function contrast(a: ClusteredMean, b?: ClusteredMean): { value: number; ci: Interval | null; p: number } {
  const value = a.value - (b?.value ?? 0)
  const sources = Math.min(a.pulls.size, b?.pulls.size ?? Infinity)
  const pulls = new Map(a.pulls)
  for (const [source, pull] of b?.pulls ?? []) pulls.set(source, (pulls.get(source) ?? 0) - pull)
  const squares = [...pulls.values()].reduce((sum, pull) => sum + pull ** 2, 0)
  if (sources < 2) return { value, ci: null, p: 1 }
  const error = Math.sqrt((squares * sources) / (sources - 1))
  // Without any spread t is infinite. The sign test says how surprising that is in so few sources.
  if (tieKey(error) === 0) return { value, ci: null, p: tieKey(value) === 0 ? 1 : 2 ** (1 - sources) }
  const reach = studentQuantile(0.975, sources - 1) * error
  return { value, ci: [value - reach, value + reach], p: studentTwoSided(value / error, sources - 1) }
}
