import { levelsOf } from './levels'
import { midRanks } from './mid-ranks'

/** The mid-rank of each value, as a share from 0 to 1. */
export function ranks(values: Float64Array): Float64Array {
  const { level, levels } = levelsOf(values)
  const rankOf = new Float64Array(levels)
  for (const place of level) rankOf[place]++
  midRanks(rankOf, values.length)
  return values.map((_, row) => 0.5 + rankOf[level[row]] / values.length)
}
