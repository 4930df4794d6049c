import type { FunnelStep } from './funnel'

/** A range of one score that a pair must lie in. Both ends are included, and a missing end is open. */
export type Cut = { metric: string; min?: number; max?: number }

export type Scores = Record<string, number | null | undefined>

/** A pair without the score fails the cut, since nothing shows that it is in range. */
export function passesCut(score: number | null | undefined, { min = -Infinity, max = Infinity }: Cut): boolean {
  return typeof score === 'number' && score >= min && score <= max
}

export const passesCuts = (scores: Scores, cuts: Cut[]): boolean =>
  cuts.every((cut) => passesCut(scores[cut.metric], cut))

export function describeCut({ metric, min, max }: Cut): string {
  if (min !== undefined && max !== undefined) return `${metric} from ${min} to ${max}`
  if (min !== undefined) return `${metric} at least ${min}`
  return max === undefined ? `${metric} known` : `${metric} at most ${max}`
}

/** The pairs that pass every cut, and a step of the funnel for each cut. */
export function applyCuts<Pair>(pairs: Pair[], cuts: Cut[], scoresOf: (pair: Pair) => Scores) {
  const funnel = cuts.map((cut): FunnelStep => {
    const before = pairs.length
    pairs = pairs.filter((pair) => passesCut(scoresOf(pair)[cut.metric], cut))
    return {
      stage: 'cut',
      label: `Without ${describeCut(cut)}`,
      unit: 'pairs',
      removed: before - pairs.length,
      left: pairs.length,
    }
  })
  return { pairs, funnel }
}
