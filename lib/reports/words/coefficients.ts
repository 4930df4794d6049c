import type { CorrelationName, ScaleReport } from '../../analysis/report'
import { suitsDecimals, type Coefficient } from '../../stats/agreement'
import type { Estimate } from '../../stats/estimate'
import { percent } from '../../stats/format'

interface Described {
  label: string
  method: string
}

export const coefficients: Record<Coefficient, Described> = {
  'alpha-ordinal': {
    label: 'Krippendorff’s alpha (ordinal)',
    method: 'Agreement beyond chance for any number of raters. A near miss costs less than a far one.',
  },
  'alpha-interval': {
    label: 'Krippendorff’s alpha (interval)',
    method: 'Agreement beyond chance for any number of raters. A miss costs its squared distance.',
  },
  'alpha-nominal': { label: 'Krippendorff’s alpha (nominal)', method: 'The same, counting only exact matches.' },
  cohen: {
    label: 'Cohen’s kappa',
    method: 'Exact matches beyond chance for each two raters, averaged with their shared texts as weight.',
  },
  'cohen-linear': {
    label: 'Cohen’s kappa (linear)',
    method: 'The same, with a miss costing its distance on the scale.',
  },
  'cohen-quadratic': {
    label: 'Cohen’s kappa (quadratic)',
    method: 'The same, with a miss costing its squared distance.',
  },
  fleiss: {
    label: 'Fleiss’ kappa',
    method: 'Exact matches beyond chance among all raters, in Gwet’s form for unequal numbers of raters.',
  },
  percent: {
    label: 'Observed agreement',
    method: 'How often two raters of a text chose the same point, from 0 to 1, with no correction for chance.',
  },
  'gwet-ac1': {
    label: 'Gwet’s AC1',
    method: 'Exact matches beyond chance. Unlike kappa, it stays high when nearly all ratings fall on one point.',
  },
  'gwet-ac2': {
    label: 'Gwet’s AC2 (quadratic)',
    method: 'The same, with credit for near misses. It is high whenever part of the scale goes unused.',
  },
  icc1: {
    label: 'ICC(1)',
    method: 'The share of one rating’s variance that is due to the text (one-way intraclass correlation).',
  },
  icc1k: {
    label: 'ICC(1,k)',
    method: 'The share of the variance of a text’s mean rating that is due to the text, and not to who rated it.',
  },
}

export const coefficientNames = Object.keys(coefficients) as Coefficient[]

/** Those that exist for at least one of the criteria. */
export const coefficientsFor = (criteria: Pick<ScaleReport, 'decimals'>[]): Coefficient[] =>
  coefficientNames.filter((name) => suitsDecimals(name) || criteria.some(({ decimals }) => !decimals))

export const onSlider = ({ lead }: Pick<ScaleReport, 'lead'>): boolean => lead === 'alpha-interval'

/** The few that stand beside the means. On a slider, 61 and 62 are no disagreement, so exact matches are not among them. */
export const headlineCoefficients = (criterion: Pick<ScaleReport, 'lead'>): Coefficient[] =>
  onSlider(criterion) ? [criterion.lead, 'icc1k'] : [criterion.lead, 'cohen', 'fleiss']

/** Those of several criteria together, with the leading ones first. */
export const headlinesOf = (criteria: Pick<ScaleReport, 'lead'>[]): Coefficient[] => [
  ...new Set([...criteria.map(({ lead }) => lead), ...criteria.flatMap(headlineCoefficients)]),
]

/** Whether a coefficient is worth showing beside this criterion's means, when another criterion has brought it there. */
export const fitsBesideMeans = (criterion: Pick<ScaleReport, 'lead'>, name: Coefficient): boolean =>
  !onSlider(criterion) || suitsDecimals(name)

export const correlations: Record<CorrelationName, Described> = {
  pearson: { label: 'Pearson’s r', method: 'How closely the mean rating follows the score along a straight line.' },
  spearman: { label: 'Spearman’s rho', method: 'How closely the two rank the texts alike.' },
  kendall: {
    label: 'Kendall’s tau-b',
    method: 'Pairs of texts in the same order less pairs in opposite order, corrected for ties.',
  },
  accuracy: {
    label: 'Pairwise accuracy',
    method: 'The share of pairs that the metric orders or ties as people did, at the tie threshold that suits it best.',
  },
}

/** The word of the first band whose lower end the value reaches. */
const band = (value: number, bands: [from: number, word: string][], otherwise: string) =>
  bands.find(([from]) => value >= from)?.[1] ?? otherwise

/** A plain reading, by Krippendorff (2004) for alpha, Koo and Li (2016) for the ICC, and else Landis and Koch (1977). */
export function readAgreement(name: Coefficient, { value }: Estimate): string {
  if (value === null) return ''
  if (name === 'percent') return `the same point ${percent(value)} of the time`
  if (value <= 0) return 'no better than chance'
  if (name.startsWith('alpha'))
    return band(
      value,
      [
        [0.8, 'reliable agreement'],
        [0.667, 'tentative agreement'],
      ],
      'low agreement',
    )
  if (name.startsWith('icc'))
    return `${band(
      value,
      [
        [0.9, 'excellent'],
        [0.75, 'good'],
        [0.5, 'moderate'],
      ],
      'poor',
    )} reliability`
  return `${band(
    value,
    [
      [0.805, 'almost perfect'],
      [0.605, 'substantial'],
      [0.405, 'moderate'],
      [0.205, 'fair'],
    ],
    'slight',
  )} agreement`
}

export function readCorrelation(result: Estimate, lowerIsBetter?: boolean): string {
  if (result.value === null) return ''
  if (result.ci && result.ci[0] <= 0 && result.ci[1] >= 0) return 'no clear relation'
  const strength = band(
    Math.abs(result.value),
    [
      [0.7, 'strong'],
      [0.4, 'moderate'],
      [0.2, 'weak'],
    ],
    'very weak',
  )
  const ratings = (lowerIsBetter ? ['higher, so worse,', 'lower, so better,'] : ['higher', 'lower'])[
    Number(result.value <= 0)
  ]
  return `${strength}: higher scores go with ${ratings} ratings`
}
