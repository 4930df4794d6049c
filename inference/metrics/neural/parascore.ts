import { bertScoreOptions, setUpBertScore } from './bertscore'
import { neuralMetric } from './neural-metric'

const WEIGHT = 0.05
const ENOUGH_CHANGE = 0.35

/** The edit distance in characters, over the longer length. */
export function relativeEditDistance(one: string, other: string): number {
  const [a, b] = [one, other].map((text) => Int32Array.from([...text], (character) => character.codePointAt(0)!))
  const row = Int32Array.from({ length: b.length + 1 }, (_, j) => j)
  for (let i = 0; i < a.length; i++) {
    let diagonal = row[0]++
    for (let j = 0; j < b.length; j++) {
      const best = Math.min(diagonal + (a[i] === b[j] ? 0 : 1), row[j] + 1, row[j + 1] + 1)
      diagonal = row[j + 1]
      row[j + 1] = best
    }
  }
  return row[b.length] / Math.max(1, a.length, b.length)
}

/** Rises from -1 for a copy, until more change earns nothing more. */
export const divergence = (distance: number): number =>
  Math.min(ENOUGH_CHANGE, -1 + (distance * (1 + ENOUGH_CHANGE)) / ENOUGH_CHANGE)

/** The reference-free ParaScore of Shen et al. (2022). */
export const paraScore = neuralMetric({
  name: 'parascore',
  builtOn: 'bertscore',
  version: 1,
  label: 'ParaScore',
  description: 'BERTScore, with a small reward for changing the wording and a penalty for copying.',
  measures: 'quality',
  more: 'higher',
  range: [null, 1 + WEIGHT * ENOUGH_CHANGE],
  options: bertScoreOptions,
  ofEmpty: () => WEIGHT * divergence(1),
  async setUp(context) {
    const raw = await setUpBertScore(context)
    if (!raw.signature) return raw
    return {
      signature: { ...raw.signature, weight: WEIGHT, gamma: ENOUGH_CHANGE },
      count: (pairs) =>
        raw.count(pairs, (f1, { source, output }) => f1 + WEIGHT * divergence(relativeEditDistance(source, output))),
    }
  },
})
