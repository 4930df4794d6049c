import type { Rank } from '@/core/questions/comparison'

/** A comparison's answer, with one entry for each output in the order shown. Undefined is not given yet. */
export type Ranks = (Rank | undefined)[]

/** The outputs that have a rank, from the best, with tied ones together. */
export function orderOf(ranks: Ranks): number[][] {
  const levels = [...new Set(ranks.filter((rank) => typeof rank === 'number'))].sort((a, b) => a - b)
  return levels.map((level) => ranks.flatMap((rank, output) => (rank === level ? [output] : [])))
}

/** As in sport: after two in first place comes the third. */
export function ranksOf(order: number[][], outputs: number): Ranks {
  return Array.from({ length: outputs }, (_, output) => {
    const level = order.findIndex((tied) => tied.includes(output))
    return level < 0 ? undefined : order.slice(0, level).flat().length + 1
  })
}

export interface Extremes {
  best?: number
  worst?: number
}

export function extremesOf(ranks: Ranks): Extremes {
  const found = (place: number): number | undefined => (place < 0 ? undefined : place)
  return { best: found(ranks.indexOf(1)), worst: found(ranks.findIndex((rank) => (rank ?? 0) > 1)) }
}

/** The outputs between the best and the worst count as answered once both are chosen. */
export function ranksOfExtremes({ best, worst }: Extremes, outputs: number): Ranks {
  const between = best === undefined || worst === undefined ? undefined : null
  return Array.from({ length: outputs }, (_, output) => (output === best ? 1 : output === worst ? outputs : between))
}
