import { groupBy } from '@/core/group-by'
import type { Rater } from '../ratings/evaluation'
import { bootstrap, type Resampling } from '../stats/bootstrap'
import type { Estimate, Outcome } from '../stats/estimate'
import { ShareTally } from '../stats/share-tally'
import { sourceSums } from '../stats/source-sums'
import type { Counted } from './kind-reports'

/** Several raters' answers to one thing, each as the number of its value. */
export interface Coded {
  source: number
  raters: number[]
  values: number[]
}

export function tallyOf<Value>(values: Iterable<Value>): Map<Value, number> {
  const tally = new Map<Value, number>()
  for (const value of values) tally.set(value, (tally.get(value) ?? 0) + 1)
  return tally
}

/** Of the ordered pairs of these values, how many are unequal. */
export const unequalPairs = (values: number[]): number =>
  values.length ** 2 - [...tallyOf(values).values()].reduce((sum, count) => sum + count ** 2, 0)

/** Krippendorff's alpha for nominal values, from how often each was given and the sum of units' disagreements. */
export function nominalAlpha(given: ArrayLike<number>, disagreement: number, ifConstant: string): Outcome {
  const counts = Array.from(given)
  const n = counts.reduce((sum, count) => sum + count, 0)
  if (counts.filter((count) => count > 0).length < 2) return { reason: ifConstant }
  return 1 - ((n - 1) * disagreement) / (n ** 2 - counts.reduce((sum, count) => sum + count ** 2, 0))
}

/** Intervals for statistics of a few sums, to which each of `parts` adds. */
export function resampledSums<Part extends { source: number }>(
  parts: Part[],
  slots: number,
  resampling: Resampling,
  fill: (part: Part, add: (slot: number, amount: number) => void) => void,
  statistics: (sums: Float64Array) => Outcome[],
): Estimate[] {
  const sources = [...groupBy(parts, ({ source }) => source).values()]
  const sumsUnder = sourceSums(
    sources.length,
    (source, add) => sources[source].forEach((part) => fill(part, add)),
    slots,
  )
  return bootstrap(sources.length, resampling, (weights) => statistics(sumsUnder(weights)))
}

export const countedShare = (tally: ShareTally, { resamples }: Resampling, reasonIfEmpty: string): Counted => ({
  ...tally.estimate(resamples > 0, reasonIfEmpty),
  n: tally.n,
})

/** By rater's number, the share of the other raters who answered as they did. */
export function agreeingShares(coded: Coded[], raters: Rater[], resampling: Resampling): Counted[] {
  const tallies = raters.map(() => new ShareTally())
  for (const { source, raters: who, values } of coded) {
    const [byValue, byRater] = [tallyOf(values), tallyOf(who)]
    // A rater who answered twice is not their own other.
    const byBoth = tallyOf(values.map((value, at) => value * raters.length + who[at]))
    values.forEach((value, at) => {
      const others = values.length - byRater.get(who[at])!
      const alike = byValue.get(value)! - byBoth.get(value * raters.length + who[at])!
      if (others > 0) tallies[who[at]].add(source, alike / others)
    })
  }
  return tallies.map((tally) => countedShare(tally, resampling, 'nobody else rated their texts'))
}
