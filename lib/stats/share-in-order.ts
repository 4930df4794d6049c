import { tieKey } from './levels'

/** Pairwise accuracy over all pairs of a few rows, at a tie threshold that is already chosen. */
export function shareInOrder(x: number[], y: number[], threshold: number): number {
  const [scores, ratings, limit] = [x.map(tieKey), y.map(tieKey), tieKey(threshold)]
  let right = 0
  for (let i = 0; i < x.length; i++) {
    for (let j = 0; j < i; j++) {
      const gap = scores[i] - scores[j]
      if ((Math.abs(gap) <= limit ? 0 : Math.sign(gap)) === Math.sign(ratings[i] - ratings[j])) right++
    }
  }
  return right / ((x.length * (x.length - 1)) / 2)
}
