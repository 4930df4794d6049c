import * as z from 'zod'
import { requiredText } from '../fields'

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
