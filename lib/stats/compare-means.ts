import { z } from 'zod'
import { intervalSchema, type Undefined } from './estimate'
import { tieKey } from './levels'
import { studentQuantile, studentTwoSided } from './student'
import { weightedMean, type SampleMean } from './weighted-mean'

export const meanComparisonSchema = z.object({
  test: z
    .enum(['paired', 'unpaired'])
    .describe("Paired on the sources that both were rated on, or Welch's test on all their sources."),
  sources: z.object({ a: z.int(), b: z.int(), shared: z.int() }).describe('The sources of each, and those they share.'),
  difference: z.number().describe('The first mean less the second, on the sources that the test used.'),
  ci: intervalSchema,
  p: z.number(),
  sd: z.number().describe('The standard deviation of the differences, or without pairing that of the two samples.'),
  effect: z
    .number()
    .nullable()
    .describe("The difference in units of `sd`: Cohen's d_z, or d. Null when nothing varies."),
  wins: z.int().describe('On how many shared sources the first is better than, level with and worse than the second.'),
  ties: z.int(),
  losses: z.int(),
})
export type MeanComparison = z.output<typeof meanComparisonSchema>

/** Pairing on a handful of sources wastes the rest, unless they are most of what one system has. */
const ENOUGH_SHARED = 10

/** Student's t-test between two systems, each given as its mean rating per source. `weights` is by source. */
export function compareMeans(
  a: Map<number, number>,
  b: Map<number, number>,
  weights?: ArrayLike<number>,
): MeanComparison | Undefined {
  const gaps = new Map<number, number>()
  for (const [source, value] of a) if (b.has(source)) gaps.set(source, value - b.get(source)!)
  const differences = [...gaps.values()]
  const shared = differences.length
  const fewer = Math.min(a.size, b.size)
  if (fewer < 2) return { reason: 'a test needs two sources of each system' }

  const paired = shared >= Math.max(2, Math.min(ENOUGH_SHARED, fewer / 2))
  const meanOf = (values: Map<number, number>) =>
    weightedMean(
      [...values.values()],
      [...values.keys()].map((source) => weights?.[source] ?? 1),
    )
  const { mean: difference, sd, error, df } = paired ? meanOf(gaps) : welchTest(meanOf(a), meanOf(b))
  const constant = tieKey(sd) === 0
  const reach = constant ? 0 : studentQuantile(0.975, df) * error
  // Without any spread t is infinite. The sign test says how surprising that is in so few sources.
  const signTest = tieKey(difference) === 0 ? 1 : 2 ** (1 - (paired ? shared : fewer))
  const count = (sign: number) => differences.filter((value) => Math.sign(tieKey(value)) === sign).length
  return {
    test: paired ? 'paired' : 'unpaired',
    sources: { a: a.size, b: b.size, shared },
    difference,
    ci: [difference - reach, difference + reach],
    p: constant ? signTest : studentTwoSided(difference / error, df),
    sd,
    effect: constant ? null : difference / sd,
    wins: count(1),
    ties: count(0),
    losses: count(-1),
  }
}

const welchTest = (a: SampleMean, b: SampleMean): SampleMean => ({
  mean: a.mean - b.mean,
  sd: Math.sqrt((a.sd ** 2 + b.sd ** 2) / 2),
  error: Math.hypot(a.error, b.error),
  df: (a.error ** 2 + b.error ** 2) ** 2 / (a.error ** 4 / a.df + b.error ** 4 / b.df),
})
