import { mean, standardDeviation, sumNthPowerDeviations } from 'simple-statistics'
import type { Interval } from './estimate'
import { normalCdf, normalQuantile } from './normal'
import { studentQuantile } from './student'

/** Two kinds of statistic need more than BCa to hold the truth 95 times in 100. */
export type Caution =
  /** For an average of estimates from small parts of the sample, whose spread the bootstrap understates. */
  | 'jackknife-spread'
  /** For a statistic of a few points, which moves in steps, so that its bias cannot be told from its replicates. */
  | 'with-percentile'

/** Replicates this close to the estimate equal it, whatever order their sums were taken in. */
const TIE = 1e-9

/**
 * The bias-corrected and accelerated 95% interval (Efron 1987). Its normal quantile is widened to Student's, with
 * the factor √(n / (n - 1)), because a bootstrap of n sources is otherwise too narrow (Hesterberg 2015).
 */
export function bcaInterval(
  estimate: number,
  replicates: number[],
  jackknife: number[],
  sources: number,
  caution?: Caution,
): Interval {
  const sorted = Float64Array.from(replicates).sort()
  if (sorted[sorted.length - 1] - sorted[0] < TIE) return [estimate, estimate]

  let below = 0.5
  for (const value of sorted) below += value < estimate - TIE ? 1 : value <= estimate + TIE ? 0.5 : 0
  const bias = normalQuantile(below / (sorted.length + 1))
  const acceleration = accelerationOf(jackknife)
  const understated =
    caution === 'jackknife-spread' && jackknife.length > 1
      ? (Math.sqrt(jackknife.length - 1) * standardDeviation(jackknife)) / standardDeviation(replicates)
      : 0
  const reach = Math.max(understated, Math.sqrt(sources / (sources - 1))) * studentQuantile(0.975, sources - 1)

  const quantile = (level: number) => {
    const position = Math.min(Math.max(level * (sorted.length + 1) - 1, 0), sorted.length - 1)
    const [low, high] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]]
    return low + (high - low) * (position % 1)
  }
  const ends = [-reach, reach].flatMap((z) => {
    const stretch = 1 - acceleration * (bias + z)
    const corrected = quantile(stretch > 0 ? normalCdf(bias + (bias + z) / stretch) : Number(z > 0))
    return caution === 'with-percentile' ? [corrected, quantile(normalCdf(z))] : corrected
  })
  return [Math.min(estimate, ...ends), Math.max(estimate, ...ends)]
}

function accelerationOf(jackknife: number[]): number {
  if (jackknife.length < 3) return 0
  const centre = mean(jackknife)
  if (jackknife.every((value) => Math.abs(value - centre) < TIE)) return 0
  return -sumNthPowerDeviations(jackknife, 3) / (6 * sumNthPowerDeviations(jackknife, 2) ** 1.5)
}
