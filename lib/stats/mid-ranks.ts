/**
 * Turns the count of each distinct value, in order, into its mid-rank less the mean rank, in place.
 * Returns the sum of the squared ranks of all n values.
 */
export function midRanks(counts: Float64Array, n: number): number {
  let below = 0
  let squares = 0
  for (let level = 0; level < counts.length; level++) {
    const count = counts[level]
    const rank = below + (count - n) / 2
    counts[level] = rank
    squares += count * rank * rank
    below += count
  }
  return squares
}
