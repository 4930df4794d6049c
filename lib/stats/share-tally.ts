import { ROUNDING, type Estimate } from './estimate'
import { studentQuantile, studentTwoSided } from './student'

/**
 * A share of observations that come in sources, such as the pairs that a system won. Observations of one source may
 * depend on each other in any way. They must be added source by source.
 */
export class ShareTally {
  /** How many observations there are, whatever their weights. */
  n = 0
  private latest = -1
  private readonly hits: number[] = []
  private readonly totals: number[] = []

  /** `hit` runs from 0 to 1, so that a tie can count as a half. */
  add(source: number, hit: number, weight = 1): void {
    if (source !== this.latest) {
      this.hits.push(0)
      this.totals.push(0)
      this.latest = source
    }
    this.hits[this.hits.length - 1] += weight * hit
    this.totals[this.totals.length - 1] += weight
    this.n++
  }

  get sources(): number {
    return this.totals.length
  }

  /**
   * The share with Wilson's 95% interval, at the number of independent observations that would be as precise as these
   * are (Korn and Graubard 1998). Unlike a bootstrap, it does not shrink to a point when a label was never chosen.
   */
  estimate(withInterval: boolean, reasonIfEmpty = 'there is nothing to count'): Estimate {
    const { sources } = this
    if (sources === 0) return { value: null, reason: reasonIfEmpty }
    const { share, variance } = this.moments()
    if (!withInterval || sources < 2) return { value: share, ci: null }
    const effective = variance > ROUNDING ? (share * (1 - share)) / variance : sources
    const pull = studentQuantile(0.975, sources - 1) ** 2 / effective
    const centre = (share + pull / 2) / (1 + pull)
    const reach = Math.sqrt(pull * share * (1 - share) + pull ** 2 / 4) / (1 + pull)
    return { value: share, ci: [share === 0 ? 0 : centre - reach, share === 1 ? 1 : centre + reach] }
  }

  /** The two-sided p-value for a true share of one half: Student's t-test of each source's hits less its misses. */
  againstHalf(): number {
    const margins = this.hits.map((hits, source) => 2 * hits - this.totals[source])
    const n = margins.length
    const mean = margins.reduce((sum, margin) => sum + margin, 0) / n
    if (n < 2 || Math.abs(mean) < ROUNDING) return 1
    const error = Math.sqrt(margins.reduce((sum, margin) => sum + (margin - mean) ** 2, 0) / (n - 1) / n)
    // A few sources that all lean one way make t huge, but a fair coin does the same this often.
    const allOneWay = 2 ** (1 - margins.filter((margin) => Math.abs(margin) > ROUNDING).length)
    return Math.max(allOneWay, error > ROUNDING ? studentTwoSided(mean / error, n - 1) : 0)
  }

  private moments(): { share: number; variance: number } {
    const { hits, totals, sources } = this
    const total = totals.reduce((sum, each) => sum + each, 0)
    const share = Math.min(1, hits.reduce((sum, each) => sum + each, 0) / total)
    const squares = hits.reduce((sum, each, source) => sum + (each - share * totals[source]) ** 2, 0)
    return { share, variance: (squares / total ** 2) * (sources / (sources - 1)) }
  }
}
