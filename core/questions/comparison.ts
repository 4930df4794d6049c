import * as z from 'zod'
import { requiredText } from '../fields'
import type { Kind } from './kind'

export const comparisonQuestion = z.strictObject({
  kind: z.literal('comparison'),
  question: requiredText(500),
  form: z
    .enum(['pair', 'best-worst', 'ranking'])
    .default('pair')
    .describe('A against B, the best and the worst of three to six, or a full ranking.'),
  ties: z.boolean().default(false).describe('Raters may call outputs equally good.'),
})
export type ComparisonQuestion = z.output<typeof comparisonQuestion>
export type ComparisonForm = ComparisonQuestion['form']

/** One output's rank on its screen, where 1 is best and equal ranks tie. Null is neither the best nor the worst. */
export const comparisonAnswer = z.int().min(1).nullable()
export type Rank = z.output<typeof comparisonAnswer>

/**
 * Every two outputs that a screen's ranks order or tie, by their places on it. An output without a rank loses to the
 * best and beats the worst, and nothing is known of two such outputs.
 */
export function orderedPairs(ranks: Rank[]): { first: number; second: number; winner: 'first' | 'second' | 'tie' }[] {
  const given = ranks.filter((rank) => rank !== null)
  const middle = (Math.min(...given) + Math.max(...given)) / 2
  return ranks.flatMap((a, first) =>
    ranks.flatMap((b, second) => {
      if (second <= first || (a === null && b === null)) return []
      const gap = (a ?? middle) - (b ?? middle)
      return [{ first, second, winner: gap < 0 ? 'first' : gap > 0 ? 'second' : 'tie' } as const]
    }),
  )
}

/** Whether the ranks of a screen's outputs are a whole answer. An output that has none yet is undefined. */
export function isWholeRanking({ form, ties }: ComparisonQuestion, ranks: (Rank | undefined)[]): boolean {
  const having = (rank: Rank): number => ranks.filter((each) => each === rank).length
  if (form === 'best-worst') {
    const picked = having(1) === 1 && having(ranks.length) === 1 && having(null) === ranks.length - 2
    return picked || (ties && having(1) === ranks.length)
  }
  return ranks.every((rank) => typeof rank === 'number' && rank <= ranks.length && (ties || having(rank) === 1))
}

const allowedOf: Record<ComparisonForm, [strict: string, withTies: string]> = {
  pair: ['rank 1 for the better output and 2 for the other', ', or 1 for both'],
  'best-worst': [
    'rank 1 for the best output, the number of outputs for the worst, and null for the rest',
    ', or 1 for all',
  ],
  ranking: ['a rank for each output, from 1 for the best', ', where equal ranks tie'],
}

/** Outputs of one source against each other. Each gets a rank, so that the answer survives any order of showing. */
export const comparison: Kind<ComparisonQuestion, Rank> = {
  problems: () => [],
  answer: () => comparisonAnswer,
  fits: (question, _rank, { all }) => isWholeRanking(question, all),
  allowed: ({ form, ties }) => allowedOf[form].slice(0, ties ? 2 : 1).join(''),
  // Ranks 1, 1, 2 and 2, 2, 3 say the same, and both become 1, 1, 3.
  toStored: (rank, { form }, { all }) => ({
    score: rank === null || form === 'best-worst' ? rank : 1 + all.filter((other) => other! < rank).length,
  }),
  fromStored: ({ score }) => score,
  distance(_question, a, b, outputs) {
    const middle = (1 + outputs) / 2
    return Math.abs((a ?? middle) - (b ?? middle)) / (outputs - 1)
  },

  expects: ['place'],
  expectationProblems({ ties }, { place }) {
    if (place === undefined) return [{ path: ['place'], message: 'Say whether the output is the best or the worst.' }]
    return place === 'tied' && !ties ? [{ path: ['place'], message: 'This question allows no ties.' }] : []
  },
  verdict(rank, { place }, { all }) {
    const level = (each: Rank): number => each ?? (1 + all.length) / 2
    const better = all.filter((other) => level(other) < level(rank)).length
    const worse = all.filter((other) => level(other) > level(rank)).length
    if (place === 'tied') return better + worse === 0 ? 'right' : 'wrong'
    if (place === 'best') return worse === all.length - 1 ? 'right' : 'too-low'
    return better === all.length - 1 ? 'right' : 'too-high'
  },
  expectedOfBadText: () => ({ place: 'worst' }),
}
