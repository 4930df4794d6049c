import type { Finding } from '../metric'

/** Aligning two texts can take time in proportion to the product of their lengths: about two seconds at this size. */
export const MOST_WORDS = 20_000

/** A finding without a score if either text is too long to align. */
export function tooLongToAlign(source: unknown[], output: unknown[]): Finding | undefined {
  const words = Math.max(source.length, output.length)
  if (words <= MOST_WORDS) return undefined
  return { counts: null, note: `Too long to align: ${words} words, and the limit is ${MOST_WORDS}.` }
}

const zeros = (length: number): number[] => new Array<number>(length).fill(0)

/** The fewest insertions, deletions and substitutions that turn one sequence into the other. */
export function editDistance(a: number[], b: number[]): number {
  const row = zeros(b.length + 1).map((_, column) => column)
  for (let i = 0; i < a.length; i++) {
    let diagonal = row[0]++
    for (let j = 0; j < b.length; j++) {
      const above = row[j + 1]
      row[j + 1] = a[i] === b[j] ? diagonal : 1 + Math.min(diagonal, above, row[j])
      diagonal = above
    }
  }
  return row[b.length]
}

/** The length of the longest subsequence that both have, gaps allowed. */
export function longestSubsequence(a: number[], b: number[]): number {
  const row = zeros(b.length + 1)
  for (const token of a) {
    let diagonal = 0
    for (let j = 0; j < b.length; j++) {
      const above = row[j + 1]
      row[j + 1] = token === b[j] ? diagonal + 1 : Math.max(above, row[j])
      diagonal = above
    }
  }
  return row[b.length]
}

/** The length of the longest run of adjacent tokens that both have. */
export function longestRun(a: number[], b: number[]): number {
  const runs = zeros(b.length + 1)
  let longest = 0
  for (const token of a) {
    for (let j = b.length; j > 0; j--) {
      runs[j] = token === b[j - 1] ? runs[j - 1] + 1 : 0
      if (runs[j] > longest) longest = runs[j]
    }
  }
  return longest
}
