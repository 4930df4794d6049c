import { z } from 'zod'
import { agreementTotals, NO_CATEGORIES, type AgreementTotals } from './agreement-totals'
import { bootstrap, type Resampling } from './bootstrap'
import { eachOnce, estimateSchema, withoutInterval, type Estimate, type Outcome } from './estimate'
import { fleissKappa } from './fleiss-kappa'
import { gwetAc } from './gwet-ac'
import { intraclassCorrelation } from './intraclass-correlation'
import { krippendorffAlpha } from './krippendorff-alpha'
import { meanCohenKappa } from './mean-cohen-kappa'
import { pairableSources } from './pairable-sources'
import type { Panel } from './panel'
import { percentAgreement } from './percent-agreement'
import { raterPairs, type RaterPairs } from './rater-pairs'

const cohenNames = ['cohen', 'cohen-linear', 'cohen-quadratic'] as const
const fromTotals = {
  fleiss: fleissKappa,
  percent: percentAgreement,
  'alpha-nominal': (totals) => krippendorffAlpha(totals, 'nominal'),
  'alpha-ordinal': (totals) => krippendorffAlpha(totals, 'ordinal'),
  'alpha-interval': (totals) => krippendorffAlpha(totals, 'interval'),
  'gwet-ac1': (totals) => gwetAc(totals, 'none'),
  'gwet-ac2': (totals) => gwetAc(totals, 'quadratic'),
  icc1: (totals) => intraclassCorrelation(totals, 'one'),
  icc1k: (totals) => intraclassCorrelation(totals, 'mean'),
} satisfies Record<string, (totals: AgreementTotals) => Outcome>

export type Coefficient = (typeof cohenNames)[number] | keyof typeof fromTotals

/** These need only an order or distances. The others count how often each point of the scale was chosen. */
export const suitsDecimals = (name: string): boolean =>
  ['alpha-ordinal', 'alpha-interval', 'icc1', 'icc1k'].includes(name)

export const coefficientSchema = z.enum([...cohenNames, ...Object.keys(fromTotals)] as Coefficient[])

const [defined, notDefined] = estimateSchema.options
const counted = z
  .union([defined.extend({ n: z.int() }), notDefined.extend({ n: z.int() })])
  .meta({ id: 'AgreementEstimate' })

export const agreementSchema = z.record(coefficientSchema, counted).meta({
  id: 'Agreement',
  description: 'Every coefficient, with `n` the number of units that have two ratings or more.',
})
export type Agreement = z.output<typeof agreementSchema>

/** Cohen's kappa has no per-source sums. Beyond this many steps a resample, it goes without an interval. */
const MOST_COHEN_STEPS = 20_000_000

/**
 * Pairs grow with the square of the raters, and each has a kappa of its own in every resample. Beyond 101 raters a
 * unit, resamples use an even share of the pairs, so that their cost grows no faster than the ratings.
 */
const MOST_ROWS_PER_RATING = 50

/** Every agreement coefficient of a panel. With `resamples: 0` there are no intervals. */
export function agreement(panel: Panel, resampling: Resampling, pairs = raterPairs(panel)): Agreement {
  const totalsUnder = agreementTotals(panel)
  const coefficients = Object.entries(fromTotals).map(([name, coefficient]) =>
    panel.decimals && !suitsDecimals(name) ? () => NO_CATEGORIES : coefficient,
  )
  const behind = pairableSources(panel)
  const estimates = [
    ...cohenEstimates(panel, pairs, resampling, behind),
    ...bootstrap(
      panel.sources,
      resampling,
      (weights) => {
        const totals = totalsUnder(weights)
        return coefficients.map((coefficient) => coefficient(totals))
      },
      () => behind,
    ),
  ]
  const n = totalsUnder(eachOnce(panel.sources)).pairableUnits
  const names = [...cohenNames, ...Object.keys(fromTotals)]
  return Object.fromEntries(names.map((name, index) => [name, { ...estimates[index], n }])) as Agreement
}

function cohenEstimates(panel: Panel, pairs: RaterPairs | null, resampling: Resampling, behind: number): Estimate[] {
  if (panel.decimals) return cohenNames.map(() => withoutInterval(NO_CATEGORIES))
  if (!pairs) return cohenNames.map(() => ({ value: null, reason: 'there are too many pairs of raters to list' }))
  const rows = pairs.source.length
  const stride = Math.max(1, Math.ceil(rows / (MOST_ROWS_PER_RATING * panel.score.length || 1)))
  const affordable = (rows + pairs.count * pairs.points.length) / stride <= MOST_COHEN_STEPS
  const resamples = affordable ? resampling.resamples : 0
  const kappasUnder = (every: number, rounds: number) =>
    bootstrap(
      panel.sources,
      { ...resampling, resamples: rounds, caution: 'jackknife-spread' },
      meanCohenKappa(pairs, every),
      () => behind,
    )
  const resampled = kappasUnder(stride, resamples)
  if (stride === 1) return resampled

  // The value is that of all pairs. Only the interval's reach on either side of it comes from some of them.
  return kappasUnder(1, 0).map((exact, index) => {
    const some = resampled[index]
    if (exact.value === null || some.value === null || !some.ci) return exact
    const [low, high] = some.ci.map((end) => Math.min(1, end + exact.value - some.value))
    return { value: exact.value, ci: [low, high] }
  })
}
