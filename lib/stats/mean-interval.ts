import { mean } from 'simple-statistics'
import type { Estimate } from './estimate'
import { studentQuantile } from './student'

/** A mean with Student's 95% interval, whose standard error lets the values of one source depend on each other. */
export function meanInterval(values: number[], source: number[]): Estimate {
  const value = mean(values)
  const residuals = new Map<number, number>()
  values.forEach((x, index) => residuals.set(source[index], (residuals.get(source[index]) ?? 0) + x - value))
  const n = residuals.size
  if (n < 2) return { value, ci: null }
  const squares = [...residuals.values()].reduce((sum, residual) => sum + residual ** 2, 0)
  const reach = (studentQuantile(0.975, n - 1) * Math.sqrt((squares * n) / (n - 1))) / values.length
  return { value, ci: [value - reach, value + reach] }
}
