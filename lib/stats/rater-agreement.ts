import { z } from 'zod'
import { NO_CATEGORIES } from './agreement-totals'
import { cohenKappa } from './cohen-kappa'
import { eachOnce, estimateSchema, withoutInterval } from './estimate'
import { meanInterval } from './mean-interval'
import { pairedSample } from './paired-sample'
import type { Panel } from './panel'
import { pearson } from './pearson'
import { raterPairs } from './rater-pairs'

export const raterAgreementSchema = z.object({
  ratings: z.int(),
  shared: z.int().describe('How many of them are of a unit that somebody else rated too.'),
  mean: z.number().nullable(),
  bias: estimateSchema.describe('Points of the scale by which they rate above the others on the same units.'),
  correlation: estimateSchema.describe("Pearson's r between their scores and the others' mean."),
  kappa: estimateSchema.describe('Their quadratic kappa with each other rater, averaged with shared units as weight.'),
})
export type RaterAgreement = z.output<typeof raterAgreementSchema>

/** How each rater of a panel, by number, stands to the others. It uses raw scores and no resampling. */
export function raterAgreement(panel: Panel, pairs = raterPairs(panel)): RaterAgreement[] {
  const { firstRating, rater, score } = panel
  const raters = Array.from({ length: panel.raters }, () => ({
    ratings: 0,
    sum: 0,
    own: [] as number[],
    others: [] as number[],
    source: [] as number[],
    kappaSum: 0,
    kappaWeight: 0,
  }))
  for (let unit = 0; unit < panel.units; unit++) {
    const scores = score.subarray(firstRating[unit], firstRating[unit + 1])
    const total = scores.reduce((sum, x) => sum + x, 0)
    scores.forEach((x, offset) => {
      const who = raters[rater[firstRating[unit] + offset]]
      who.ratings++
      who.sum += x
      if (scores.length < 2) return
      who.own.push(x)
      who.others.push((total - x) / (scores.length - 1))
      who.source.push(panel.source[unit])
    })
  }

  const weights = eachOnce(panel.sources)
  const kappasOf = pairs && !panel.decimals && cohenKappa(pairs)
  for (let pair = 0; pairs && kappasOf && pair < pairs.count; pair++) {
    const kappas = kappasOf(pair, weights)
    if (!kappas) continue
    for (const who of [raters[pairs.raterA[pair]], raters[pairs.raterB[pair]]]) {
      who.kappaSum += kappas.shared * kappas.quadratic
      who.kappaWeight += kappas.shared
    }
  }

  const noKappa = panel.decimals
    ? NO_CATEGORIES
    : { reason: pairs ? 'they and the others gave one score throughout' : 'there are too many pairs of raters to list' }
  return raters.map(({ ratings, sum, own, others, source, kappaSum, kappaWeight }) => {
    const counts = { ratings, shared: own.length, mean: ratings ? sum / ratings : null }
    if (own.length === 0) {
      const alone = withoutInterval({ reason: 'nobody else rated their texts' })
      return { ...counts, bias: alone, correlation: alone, kappa: alone }
    }
    const differences = own.map((x, index) => x - others[index])
    const sample = pairedSample(own, others, source, { x: 'their rating', y: "the others' mean", rows: 'shared texts' })
    return {
      ...counts,
      bias: meanInterval(differences, source),
      correlation: withoutInterval(pearson(sample, weights)),
      kappa: withoutInterval(kappaWeight ? kappaSum / kappaWeight : noKappa),
    }
  })
}
