import type { Flag } from './flags'
import type { ListedMetric } from './listed-metric'
import type { Score } from './prepare-metric'
import { sumCounts } from './system-score'

export interface SystemScores {
  system: string
  n: number
  scores: Record<string, number | null>
  /** By metric, how many of the n pairs have a score. */
  scored: Record<string, number>
  flags: Record<Flag, number>
}

interface Running {
  n: number
  flags: Record<Flag, number>
  /** Per metric: its summed counts if it is pooled, else the sum of its scores. */
  sums: { scored: number; sum?: number[] }[]
}

/** Systems' scores from running sums, in memory that does not grow with the number of pairs. */
export class SystemTally {
  private readonly running = new Map<string, Running>()

  constructor(private readonly metrics: ListedMetric[]) {}

  /** Adds one pair, with a score per metric. */
  add(system: string, scores: Score[], flags: Flag[]): void {
    let running = this.running.get(system)
    if (!running) {
      running = { n: 0, flags: { empty: 0, copy: 0 }, sums: this.metrics.map(() => ({ scored: 0 })) }
      this.running.set(system, running)
    }
    running.n++
    for (const flag of flags) running.flags[flag]++
    for (const [index, { counts, value }] of scores.entries()) {
      if (value === null) continue
      const [metric, total] = [this.metrics[index], running.sums[index]]
      const share = metric.pooled ? counts : [value]
      total.sum = total.sum ? sumCounts([total.sum, share]) : share
      total.scored++
    }
  }

  systems(): SystemScores[] {
    return [...this.running].map(([system, { n, flags, sums }]) => {
      const result: SystemScores = { system, n, scores: {}, scored: {}, flags }
      this.metrics.forEach((metric, index) => {
        const { sum, scored } = sums[index]
        result.scores[metric.name] = sum ? (metric.pooled ? metric.systemScore([sum]) : sum[0] / scored) : null
        result.scored[metric.name] = scored
      })
      return result
    })
  }
}
