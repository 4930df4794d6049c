import { ROUNDING, type Estimate } from './estimate'
import { levelsOf } from './levels'
import { studentQuantile } from './student'

/**
 * The chance that a text with some label has a higher score than a text without it, a tie counting as a half. The
 * function returned takes each text's share of raters who chose the label. Its interval is DeLong's on the logit
 * scale, with the texts of a source taken together (Obuchowski 1997).
 */
export function areaUnderCurve(
  scores: number[],
  source: number[],
  withInterval: boolean,
): (shares: number[]) => Estimate {
  const { level, levels } = levelsOf(scores)
  return (shares) => {
    const [having, lacking] = [new Float64Array(levels), new Float64Array(levels)]
    shares.forEach((share, text) => {
      having[level[text]] += share
      lacking[level[text]] += 1 - share
    })
    const [have, lack] = [having, lacking].map((masses) => masses.reduce((sum, mass) => sum + mass, 0))
    if (have < ROUNDING) return { value: null, reason: 'no scored text has this label' }
    if (lack < ROUNDING) return { value: null, reason: 'every scored text has this label' }

    const shareBelow = (masses: Float64Array, total: number) => {
      let below = 0
      return masses.map((mass) => ((below += mass) - mass / 2) / total)
    }
    const [havingBelow, lackingBelow] = [shareBelow(having, have), shareBelow(lacking, lack)]
    const value = having.reduce((sum, mass, at) => sum + mass * lackingBelow[at], 0) / have

    const influences = new Map<number, number>()
    shares.forEach((share, text) => {
      const asHaving = (share * (lackingBelow[level[text]] - value)) / have
      const asLacking = ((1 - share) * (1 - havingBelow[level[text]] - value)) / lack
      influences.set(source[text], (influences.get(source[text]) ?? 0) + asHaving + asLacking)
    })
    // The rarer side sets how much there is to learn the spread from.
    const sourcesWith = (test: (share: number) => boolean) => new Set(source.filter((_, at) => test(shares[at]))).size
    const n = Math.min(
      sourcesWith((share) => share > 0),
      sourcesWith((share) => share < 1),
    )
    const squares = [...influences.values()].reduce((sum, each) => sum + each ** 2, 0)
    if (!withInterval || n < 2 || squares < ROUNDING) return { value, ci: null }
    const reach = (studentQuantile(0.975, n - 1) * Math.sqrt((squares * n) / (n - 1))) / (value * (1 - value))
    const end = (shift: number) => 1 / (1 + ((1 - value) / value) * Math.exp(-shift))
    return { value, ci: [end(-reach), end(reach)] }
  }
}
