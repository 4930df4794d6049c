import { benjaminiYekutieli } from './benjamini-yekutieli'
import type { Undefined } from './estimate'
import { count } from './format'
import { tieKey } from './levels'
import { studentCdf } from './student'

/** One text, or one pair of texts, with the judge's answer and the raters'. A label is given as a number. */
export interface JudgedCase {
  judge: number
  raters: number[]
  /** One per rater. */
  answers: number[]
}

export interface AltTest {
  winningRate: number
  advantage: number
  passes: boolean
  /** The cases with two raters or more. */
  n: number
  raters: { rater: number; n: number; advantage: number; p: number; beaten: boolean }[]
  /** Raters with too few cases for a test. Their answers still count in the others' tests. */
  untested: number
}

export const LEAST_CASES = 30
const FALSE_DISCOVERIES = 0.05

/** For each rater of a case: above 0 if the judge fits the other raters better than they do, and below 0 if worse. */
const margins = {
  // Of two answers, the one nearer to the others' mean has the lower root mean squared error against them.
  distance({ judge, answers }: JudgedCase): number[] {
    const sum = answers.reduce((total, answer) => total + answer, 0)
    return answers.map((own) => {
      const others = (sum - own) / (answers.length - 1)
      return tieKey(Math.abs(own - others) - Math.abs(judge - others))
    })
  },
  match({ judge, answers }: JudgedCase): number[] {
    const votes = new Map<number, number>()
    for (const answer of answers) votes.set(answer, (votes.get(answer) ?? 0) + 1)
    return answers.map((own) => (own === judge ? 0 : (votes.get(judge) ?? 0) - (votes.get(own)! - 1)))
  },
}

/**
 * The alternative annotator test (Calderon, Reichart and Dror 2025). Each rater is left out in turn, and competes with
 * the judge in matching the rest. The judge beats a rater if it is shown to trail them by less than `epsilon`.
 */
export function altTest(
  cases: JudgedCase[],
  fit: keyof typeof margins,
  epsilon: number,
  noun = 'texts',
): AltTest | Undefined {
  const shared = cases.filter(({ raters }) => raters.length > 1)
  if (shared.length === 0) return { reason: `none of the ${noun} that the judge answered has two raters` }
  const tallies = new Map<number, { n: number; ahead: number; behind: number }>()
  for (const each of shared) {
    margins[fit](each).forEach((margin, at) => {
      const rater = each.raters[at]
      const tally = tallies.get(rater) ?? tallies.set(rater, { n: 0, ahead: 0, behind: 0 }).get(rater)!
      tally.n++
      tally.ahead += Number(margin > 0)
      tally.behind += Number(margin < 0)
    })
  }

  const tested = [...tallies].filter(([, { n }]) => n >= LEAST_CASES).sort(([a], [b]) => a - b)
  if (tested.length === 0) {
    const most = [...tallies.values()].reduce((highest, { n }) => Math.max(highest, n), 0)
    return {
      reason: `it needs a rater with ${LEAST_CASES} ${noun} that the judge and another rater answered too, and the busiest has ${count(most)}`,
    }
  }
  const pValues = tested.map(([, { n, ahead, behind }]) => {
    const lag = (behind - ahead) / n
    const variance = (behind + ahead - n * lag ** 2) / (n - 1)
    return variance > 0 ? studentCdf((lag - epsilon) / Math.sqrt(variance / n), n - 1) : Number(lag >= epsilon)
  })
  const beaten = benjaminiYekutieli(pValues, FALSE_DISCOVERIES)
  // A tie is a win for both.
  const raters = tested.map(([rater, { n, behind }], at) => ({
    rater,
    n,
    advantage: 1 - behind / n,
    p: pValues[at],
    beaten: beaten[at],
  }))
  const winningRate = beaten.filter(Boolean).length / raters.length
  return {
    winningRate,
    advantage: raters.reduce((sum, { advantage }) => sum + advantage, 0) / raters.length,
    passes: winningRate >= 0.5,
    n: shared.length,
    raters,
    untested: tallies.size - raters.length,
  }
}
