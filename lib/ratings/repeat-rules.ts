import { mean } from 'simple-statistics'

/** Halves go to the even point, so that rounding moves no mean. */
const roundToEven = (x: number) => (Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x))

/** What to do when a rater rated one text more than once. Scores come in the order of the file. */
export const repeatRules = {
  first: { words: 'the first in the file was kept', pick: (scores: number[]) => scores[0] },
  last: { words: 'the last in the file was kept', pick: (scores: number[]) => scores[scores.length - 1] },
  mean: {
    words: 'their mean was used, rounded to a whole point on a scale without decimals',
    pick: (scores: number[], whole: boolean) => (whole ? roundToEven(mean(scores)) : mean(scores)),
  },
}

export const repeatRuleNames = ['refuse', 'first', 'last', 'mean'] as const
export type RepeatRule = (typeof repeatRuleNames)[number]
