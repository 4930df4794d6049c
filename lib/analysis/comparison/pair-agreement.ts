import type { Resampling } from '../../stats/bootstrap'
import type { JudgedPair } from '../judged-pairs'
import type { NominalAgreement } from '../kind-reports'
import { nominalAlpha, resampledSums, unequalPairs, type Coded } from '../nominal-agreement'

const TIE = 1

/** All judgements of each two different texts, whichever was shown first: 2 if the earlier unit won, 0 if it lost. */
export function codedPairs(pairs: JudgedPair[], units: number): Coded[] {
  const coded = new Map<number, Coded>()
  for (const { source, first, second, rater, outcome } of pairs) {
    if (first === second) continue
    const key = Math.min(first, second) * units + Math.max(first, second)
    const pair = coded.get(key) ?? coded.set(key, { source, raters: [], values: [] }).get(key)!
    pair.raters.push(rater)
    pair.values.push(2 * (first < second ? outcome : 1 - outcome))
  }
  return [...coded.values()]
}

export const hasTwoRaters = ({ raters }: Coded): boolean => raters.some((rater) => rater !== raters[0])

/**
 * Agreement on which of two texts is the better. Each pair counts in both orders, so that "the first" and "the second"
 * are equally common, and neither the sides nor the systems' names can change what chance would give.
 */
export function pairAgreement(coded: Coded[], resampling: Resampling): NominalAgreement {
  const pairable = coded.filter(hasTwoRaters)
  const n = pairable.length
  if (n === 0) {
    const none = { value: null, reason: 'no pair of texts was judged by two raters', n }
    return { 'alpha-nominal': none, percent: none }
  }
  const [alpha, percent] = resampledSums(
    pairable,
    5,
    resampling,
    ({ values }, add) => {
      const [m, unequal] = [values.length, unequalPairs(values)]
      const ties = values.filter((value) => value === TIE).length
      ;[m - ties, ties, unequal / (m - 1), 1 - unequal / (m * (m - 1)), 1].forEach((amount, slot) => add(slot, amount))
    },
    ([decided, ties, disagreement, agreeing, pairs]) => [
      nominalAlpha([decided, decided, 2 * ties], 2 * disagreement, 'every answer was a tie'),
      agreeing / pairs,
    ],
  )
  return { 'alpha-nominal': { ...alpha, n }, percent: { ...percent, n } }
}
