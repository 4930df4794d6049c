import { normalQuantile } from '../normal'
import { groupMeans, ofRated, type RatedSample } from './rated-sample'
import type { ScoredPool } from './scored-pool'

/** How often a sample that was drawn at random is wrongly suspected. */
const FALSE_ALARMS = 0.001

/** The scores whose mean or spread among the rated outputs is further from the pool's than chance would put it. */
export function unlikePool(pool: ScoredPool, sample: RatedSample, chance: Float64Array): number[] {
  const weights = new Float64Array(sample.sources)
  sample.row.forEach((row, at) => (weights[sample.source[at]] = 1 / chance[pool.source[row]]))
  const total = weights.reduce((sum, weight) => sum + weight, 0)
  const shares = weights.map((weight) => weight / total)
  const inverseSize = shares.reduce((sum, share) => sum + share ** 2, 0)
  const limit = normalQuantile(1 - FALSE_ALARMS / (4 * pool.scores))

  const isOff = (column: Float64Array) => {
    const values = ofRated(column, sample)
    const rated = groupMeans(values, sample.source, sample.sources)
    const gap = rated.reduce((sum, value, at) => sum + shares[at] * value, 0)
    // Rated texts that make up most of their pool can hardly differ from it.
    const unrated = Math.max(0.1, 1 - sample.size / column.length)
    const isBeyond = (variance: number) => Math.abs(gap) > limit * Math.sqrt(variance * unrated) + 1e-9
    // Scores are often skewed, and then the sample's variance alone raises false alarms, as does the pool's.
    return (
      isBeyond(rated.reduce((sum, value, at) => sum + (shares[at] * (value - gap)) ** 2, 0)) &&
      isBeyond(
        (groupMeans(column, pool.source, pool.sources).reduce((sum, value) => sum + value ** 2, 0) * inverseSize) /
          pool.sources,
      )
    )
  }
  return pool.present.flatMap((_, score) =>
    isOff(pool.features[score]) || isOff(pool.features[pool.scores + score]) ? [score] : [],
  )
}
