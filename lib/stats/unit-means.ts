import type { Panel } from './panel'

/** The mean rating of each unit. */
export function unitMeans({ units, firstRating, value }: Panel): Float64Array {
  const means = new Float64Array(units)
  for (let unit = 0; unit < units; unit++) {
    let sum = 0
    for (let rating = firstRating[unit]; rating < firstRating[unit + 1]; rating++) sum += value[rating]
    means[unit] = sum / (firstRating[unit + 1] - firstRating[unit])
  }
  return means
}
