import type { Estimate } from './estimate'

/**
 * `after` less `before`, for statistics of two independent samples. The interval is built from theirs, and so keeps
 * their skew: the method of variance estimates recovery (Zou and Donner 2008).
 */
export function independentDifference(before: Estimate, after: Estimate): Estimate {
  if (before.value === null) return { value: null, reason: 'there is no earlier value' }
  if (after.value === null) return { value: null, reason: 'there is no later value' }
  const value = after.value - before.value
  if (!before.ci || !after.ci) return { value, ci: null }
  const below = Math.hypot(after.value - after.ci[0], before.ci[1] - before.value)
  const above = Math.hypot(after.ci[1] - after.value, before.value - before.ci[0])
  return { value, ci: [value - below, value + above] }
}
