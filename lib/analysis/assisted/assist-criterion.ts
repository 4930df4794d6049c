import { assistedMeans, differenceOf, variance, type Linear } from '../../stats/assisted/assisted-means'
import { boundedInterval } from '../../stats/assisted/bounded-interval'
import { ratedSample } from '../../stats/assisted/rated-sample'
import { unlikePool } from '../../stats/assisted/unlike-pool'
import type { Interval } from '../../stats/estimate'
import { tieKey } from '../../stats/levels'
import { studentQuantile, studentTwoSided } from '../../stats/student'
import type { AssistedMean } from '../assisted-report'
import type { CollectedPool } from './collect-pool'
import type { Verdict } from './list-verdicts'

/** With fewer rated sources, nothing can be learnt of how the scores go with the ratings. */
export const LEAST_SOURCES = 10

export interface AssistedCriterion {
  mean(system: string): AssistedMean | undefined
  difference(a: string, b: string): { difference: number; ci: Interval; p: number } | undefined
  of: 'differences' | 'means'
  /** The variance of the plain estimates over that of the assisted ones. */
  gain: number
  /** The scores, by their place, on which the rated texts are unlike the pool. */
  unlike: number[]
}

const quantileOf = ({ df }: Linear) => studentQuantile(0.975, Math.floor(df + 1e-6))

/** Why a criterion has no assisted estimates, or else those estimates. `range` is where a mean can lie. */
export function assistCriterion(
  { pool, systems, chance, rowOf }: CollectedPool,
  verdicts: Verdict[],
  range: Interval,
): AssistedCriterion | 'few-sources' | 'no-pool' {
  const placed = verdicts.flatMap(({ unit, system, rater, value }) => {
    const row = rowOf(unit, system)
    return row === undefined ? [] : [{ row, rater, value }]
  })
  const sourcesOf = systems.map(() => new Set<number>())
  for (const { row } of placed) sourcesOf[pool.system[row]].add(pool.source[row])
  const estimable = (system: number) => sourcesOf[system]?.size > 1
  const sample = ratedSample(
    pool,
    placed.filter(({ row }) => estimable(pool.system[row])),
  )
  if (sample.sources < LEAST_SOURCES) return 'few-sources'
  if (sample.size === pool.system.filter(estimable).length) return 'no-pool'

  const { plain, assisted } = assistedMeans(pool, sample, { chance, pairwise: verdicts[0].rival !== undefined })
  const numbers = [...systems.keys()].filter(estimable)
  const totalVariance = (estimates: Linear[]) =>
    (numbers.length === 1
      ? [variance(estimates[numbers[0]])]
      : numbers.flatMap((a, at) => numbers.slice(at + 1).map((b) => variance(differenceOf(estimates[a], estimates[b]))))
    ).reduce((sum, value) => sum + value, 0)
  const estimateOf = (system: string) =>
    estimable(systems.indexOf(system)) ? assisted[systems.indexOf(system)] : undefined
  const within = (value: number) => Math.min(range[1], Math.max(range[0], value))
  const left = totalVariance(assisted)
  return {
    mean(system) {
      const estimate = estimateOf(system)
      if (!estimate) return undefined
      const ci = boundedInterval(
        estimate.value,
        Math.sqrt(variance(estimate)),
        quantileOf(estimate),
        estimate.df + 1,
        range,
      )
      return { mean: within(estimate.value), ci: ci.map(within) as Interval }
    },
    difference(a, b) {
      const [first, second] = [a, b].map(estimateOf)
      if (!first || !second) return undefined
      const estimate = differenceOf(first, second)
      const { value: difference, df } = estimate
      const error = Math.sqrt(variance(estimate))
      // As in the plain test: without any spread t is infinite, and the sign test takes its place.
      const p = tieKey(difference) === 0 ? 1 : tieKey(error) === 0 ? 2 ** -df : studentTwoSided(difference / error, df)
      const reach = quantileOf(estimate) * error
      return { difference, ci: [difference - reach, difference + reach], p }
    },
    of: numbers.length === 1 ? 'means' : 'differences',
    gain: left > 1e-18 ? totalVariance(plain) / left : 1,
    unlike: unlikePool(pool, sample, chance),
  }
}
