/** Adds up the counts of several pairs, position by position. */
export function sumCounts(counts: number[][]): number[] {
  const sums = counts[0].map(() => 0)
  for (const pair of counts) for (let index = 0; index < sums.length; index++) sums[index] += pair[index]
  return sums
}

/** The `systemScore` of a metric whose system score is the mean of its pairs' scores. */
export const meanScore =
  (pairScore: (counts: number[]) => number) =>
  (counts: number[][]): number =>
    counts.reduce((sum, pair) => sum + pairScore(pair), 0) / counts.length
