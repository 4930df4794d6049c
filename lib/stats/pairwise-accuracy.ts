import { shuffleInPlace } from 'simple-statistics'
import { z } from 'zod'
import type { Outcome, Undefined, Weights } from './estimate'
import { tieKey } from './levels'

export const tieCalibrationSchema = z
  .object({
    within: z
      .enum(['source', 'all'])
      .describe('`source`: only outputs of one source are compared. `all`: any two rows are.'),
    threshold: z.number().describe('Scores this close count as a tie.'),
    pairs: z.int(),
    tied: z
      .number()
      .describe('The share of pairs that people tied, which a metric that ties everything would get right.'),
  })
  .meta({ id: 'TieCalibration' })
export type TieCalibration = z.output<typeof tieCalibrationSchema>

export interface PairwiseAccuracy {
  calibration: TieCalibration
  /** The accuracy under weights on the sources, at this threshold. */
  under(weights: Weights): Outcome
}

/** Beyond this, each row meets a random selection of the others. */
const MOST_PAIRS = 2_000_000

/**
 * Pairwise accuracy with tie calibration (Deutsch, Foster and Freitag 2023): the share of pairs that a metric orders
 * as people did, or ties as they did, at the tie threshold that suits it best. Higher x must mean higher y.
 * Rows are compared within their source, unless most of them are alone in it.
 */
export function pairwiseAccuracy(
  x: ArrayLike<number>,
  y: ArrayLike<number>,
  source: ArrayLike<number>,
  random: () => number,
): PairwiseAccuracy | Undefined {
  if (x.length < 2) return { reason: 'there are no two to compare' }
  const [scores, ratings] = [Float64Array.from(x).map(tieKey), Float64Array.from(y).map(tieKey)]
  const { within, eachPair } = choosePairs(source, random)

  const tiedGaps: number[] = []
  const orderedGaps: number[] = []
  let pairs = 0
  eachPair((i, j) => {
    pairs++
    const gap = scores[i] - scores[j]
    if (ratings[i] === ratings[j]) tiedGaps.push(Math.abs(gap))
    else if (gap * (ratings[i] - ratings[j]) > 0) orderedGaps.push(Math.abs(gap))
  })
  const threshold = bestThreshold(Float64Array.from(tiedGaps).sort(), Float64Array.from(orderedGaps).sort())

  const sources = Array.from(source).reduce((most, number) => Math.max(most, number + 1), 0)
  const [right, all] = [new Float64Array(sources), new Float64Array(sources)]
  eachPair((i, j) => {
    const gap = scores[i] - scores[j]
    const verdict = Math.abs(gap) <= threshold ? 0 : Math.sign(gap)
    const point = Number(verdict === Math.sign(ratings[i] - ratings[j]))
    right[source[i]] += point
    right[source[j]] += point
    all[source[i]]++
    all[source[j]]++
  })
  const overall = right.reduce((sum, points) => sum + points, 0) / (2 * pairs)
  const calibration = { within, threshold: threshold / 1e9, pairs, tied: tiedGaps.length / pairs }
  return { calibration, under: resampled(right, all, within, overall) }
}

function resampled(right: Float64Array, all: Float64Array, within: TieCalibration['within'], overall: number) {
  return (weights: Weights): Outcome => {
    let points = 0
    let pairs = 0
    for (let source = 0; source < all.length; source++) {
      points += weights[source] * right[source]
      pairs += weights[source] * all[source]
    }
    if (pairs === 0) return { reason: 'there are no two to compare' }
    if (within === 'source') return points / pairs
    // A pair across sources is resampled through both of them, so to first order it moves twice as far (Hoeffding 1948).
    return Math.max(0, Math.min(1, overall + 2 * (points / pairs - overall)))
  }
}

function choosePairs(source: ArrayLike<number>, random: () => number) {
  const rows = Array.from({ length: source.length }, (_, row) => row)
  const bySource = new Map<number, number[]>()
  for (const row of rows) (bySource.get(source[row]) ?? bySource.set(source[row], []).get(source[row])!).push(row)
  const accompanied = [...bySource.values()].filter((group) => group.length > 1)
  const within = 2 * accompanied.reduce((sum, group) => sum + group.length, 0) >= rows.length ? 'source' : 'all'
  const groups = within === 'source' ? accompanied : [rows]
  const reach = Math.ceil(MOST_PAIRS / rows.length)
  for (const group of groups) if (group.length > 2 * reach) shuffleInPlace(group, random)

  // Each row meets the next few around a circle, which is every other row once if the reach is half way round.
  const eachPair = (visit: (i: number, j: number) => void) => {
    for (const group of groups) {
      const size = group.length
      for (let step = 1; step <= Math.min(reach, size / 2); step++) {
        const starts = 2 * step === size ? step : size
        for (let at = 0; at < starts; at++) visit(group[at], group[(at + step) % size])
      }
    }
  }
  return { within, eachPair } as const
}

/** Raising the threshold wins the pairs that people tied and loses those that the metric had in the right order. */
function bestThreshold(tiedGaps: Float64Array, orderedGaps: Float64Array): number {
  let [best, bestGain, lost] = [0, 0, 0]
  tiedGaps.forEach((gap, index) => {
    while (lost < orderedGaps.length && orderedGaps[lost] <= gap) lost++
    if (index + 1 - lost > bestGain) [best, bestGain] = [gap, index + 1 - lost]
  })
  return best
}
