/** Values that are equal to nine places are ties: means of thirds differ in their last bits. */
export const tieKey = (value: number): number => Math.round(value * 1e9)

/** The rows in ascending order, each row's place among the distinct values, and how many of those there are. */
export function levelsOf(values: ArrayLike<number>): { order: number[]; level: Int32Array; levels: number } {
  const order: number[] = []
  for (let row = 0; row < values.length; row++) order.push(row)
  order.sort((a, b) => values[a] - values[b])
  const level = new Int32Array(values.length)
  let levels = 0
  order.forEach((row, at) => {
    if (at === 0 || tieKey(values[row]) !== tieKey(values[order[at - 1]])) levels++
    level[row] = levels - 1
  })
  return { order, level, levels }
}
