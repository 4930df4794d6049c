import type { DatasetDocument } from './dataset'

/** Sentences that are further apart than this are judged about as well as these. */
const FARTHEST = 3
/** For want of real documents: the English order model is right about three times in four. */
const USUAL = [0.8, 0.8, 0.8, 0.2]

/** For sentences 1, 2 and more places apart, the probabilities that the order model gave to their true order. */
export function verdictsByDistance(judged: Pick<DatasetDocument, 'probabilities'>[]): number[][] {
  const verdicts = Array.from({ length: FARTHEST }, (): number[] => [])
  for (const { probabilities } of judged) {
    probabilities.forEach((row, first) =>
      row.slice(first + 1).forEach((probability, gap) => verdicts[Math.min(gap, FARTHEST - 1)].push(probability)),
    )
  }
  return verdicts.map((found) => (found.length > 0 ? found : USUAL))
}

/** A graph for sentences in their true order, which errs as often as the order model does, and costs no run of it. */
export function drawGraph(size: number, verdicts: number[][], random: () => number): number[][] {
  const probabilities = Array.from({ length: size }, () => Array<number>(size).fill(0))
  for (let later = 1; later < size; later++) {
    for (let earlier = 0; earlier < later; earlier++) {
      const found = verdicts[Math.min(later - earlier, FARTHEST) - 1]
      const probability = found[Math.floor(random() * found.length)]
      probabilities[earlier][later] = probability
      probabilities[later][earlier] = Math.round(1000 * (1 - probability)) / 1000
    }
  }
  return probabilities
}
