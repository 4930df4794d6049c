import { midRanks } from './mid-ranks'
import { tieKey } from './paired-sample'

/** The mid-rank of each value, as a share from 0 to 1. */
export function ranks(values: Float64Array): Float64Array {
  const keys = values.map(tieKey)
  const places = new Map<number, number>()
  for (const key of keys.toSorted()) if (!places.has(key)) places.set(key, places.size)
  const levels = new Float64Array(places.size)
  for (const key of keys) levels[places.get(key)!]++
  midRanks(levels, keys.length)
  return keys.map((key) => 0.5 + levels[places.get(key)!] / keys.length)
}
