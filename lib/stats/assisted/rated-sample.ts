import type { Outputs } from './scored-pool'

/** One number that a person gave an output. `row` is the output's place in the pool. */
export interface Observation {
  row: number
  rater: number
  value: number
}

/** The rated outputs of a pool. The columns have an entry per output, in the order of the pool's sources. */
export interface RatedSample {
  size: number
  systems: number
  /** The rated sources, which `source` numbers from 0. */
  sources: number
  row: Int32Array
  source: Int32Array
  system: Int32Array
  /** The outputs of a source share a fold, and are predicted from the other folds. */
  fold: Int32Array
  mean: Float64Array
  observations: Observation[][]
}

export const FOLDS = 10

export function ratedSample(pool: Outputs, all: Observation[]): RatedSample {
  const byRow = new Map<number, Observation[]>()
  for (const each of all) (byRow.get(each.row) ?? byRow.set(each.row, []).get(each.row)!).push(each)
  const row = Int32Array.from(byRow.keys()).sort((a, b) => pool.source[a] - pool.source[b] || a - b)
  let sources = 0
  const source = row.map((own, at) =>
    at > 0 && pool.source[own] === pool.source[row[at - 1]] ? sources - 1 : sources++,
  )
  const observations = Array.from(row, (own) => byRow.get(own)!)
  return {
    size: row.length,
    systems: pool.systems,
    sources,
    row,
    source,
    system: row.map((own) => pool.system[own]),
    fold: source.map((own) => own % FOLDS),
    mean: Float64Array.from(observations, (own) => own.reduce((sum, { value }) => sum + value, 0) / own.length),
    observations,
  }
}

/** A column of the pool, for the rated outputs alone. */
export function ofRated(column: ArrayLike<number>, { row }: RatedSample): Float64Array {
  const values = new Float64Array(row.length)
  for (let at = 0; at < row.length; at++) values[at] = column[row[at]]
  return values
}

/** The mean of the values in each of `groups` groups, which is NaN for an empty one. */
export function groupMeans(
  values: Float64Array,
  group: Int32Array,
  groups: number,
  weights?: Float64Array,
): Float64Array {
  const [sums, sizes] = [new Float64Array(groups), new Float64Array(groups)]
  for (let at = 0; at < values.length; at++) {
    const weight = weights ? weights[at] : 1
    sums[group[at]] += weight * values[at]
    sizes[group[at]] += weight
  }
  return sums.map((sum, at) => sum / sizes[at])
}

/** Each value less the mean of its group. */
export function lessGroupMeans(values: Float64Array, group: Int32Array, groups: number): Float64Array {
  const means = groupMeans(values, group, groups)
  const rest = new Float64Array(values.length)
  for (let at = 0; at < values.length; at++) rest[at] = values[at] - means[group[at]]
  return rest
}
