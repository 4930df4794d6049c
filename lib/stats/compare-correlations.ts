import type { Undefined } from './estimate'
import { standardize } from './standardize'

/** Swapping blocks of sources is as valid as swapping single ones, and bounds the cost. */
const MOST_BLOCKS = 200

/**
 * Does one metric follow people more closely than another? The permutation test of Deutsch, Dror and Roth (2021):
 * the two metrics' standardised scores are swapped for a random half of the sources. Each metric is first turned so
 * that its correlation is positive. The difference is in |Pearson's r|; pass ranks for Spearman's.
 */
export function compareCorrelations(
  columns: { a: Float64Array; b: Float64Array; human: Float64Array; source: ArrayLike<number> },
  permutations: number,
  random: () => number,
): { difference: number; p: number } | Undefined {
  const n = columns.human.length
  if (n < 3) return { reason: 'fewer than three texts have both scores' }
  const [a, b, human] = [columns.a, columns.b, columns.human].map(standardize)
  if (!a || !b || !human) return { reason: 'a score or the mean rating never varies' }
  const [productA, productB] = [a, b].map((scores) => scores.reduce((sum, score, row) => sum + score * human[row], 0))
  const [signA, signB] = [Math.sign(productA) || 1, Math.sign(productB) || 1]

  // What a swap moves from the second metric's sums to the first's: Σx, Σx² and Σx·human per block.
  const moved = new Float64Array(3 * MOST_BLOCKS)
  let blocks = 0
  for (let row = 0; row < n; row++) {
    const block = columns.source[row] % MOST_BLOCKS
    const gap = signB * b[row] - signA * a[row]
    moved[3 * block] += gap
    moved[3 * block + 1] += b[row] ** 2 - a[row] ** 2
    moved[3 * block + 2] += gap * human[row]
    blocks = Math.max(blocks, block + 1)
  }
  const differenceAfter = (sum: number, squares: number, product: number) =>
    (Math.abs(productA) + product) / Math.sqrt(n * (n + squares) - sum ** 2) -
    (Math.abs(productB) - product) / Math.sqrt(n * (n - squares) - sum ** 2)

  const difference = differenceAfter(0, 0, 0)
  let asLarge = 0
  for (let round = 0; round < permutations; round++) {
    let sum = 0
    let squares = 0
    let product = 0
    for (let block = 0, coins = 0; block < blocks; block++, coins >>>= 1) {
      if (block % 30 === 0) coins = Math.floor(random() * 2 ** 30)
      const swap = coins & 1
      sum += swap * moved[3 * block]
      squares += swap * moved[3 * block + 1]
      product += swap * moved[3 * block + 2]
    }
    // A swap that leaves a metric constant has no difference, and counts against the finding.
    if (!(Math.abs(differenceAfter(sum, squares, product)) < Math.abs(difference) - 1e-9)) asLarge++
  }
  return { difference, p: (asLarge + 1) / (permutations + 1) }
}
