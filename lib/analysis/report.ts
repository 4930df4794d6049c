import { z } from 'zod'
import { analysisOptions } from '../ratings/analysis-options'
import { publishedScale } from '../ratings/criterion'
import { aboutSchema, metricInfoSchema, raterSchema } from '../ratings/evaluation'
import { agreementSchema, coefficientSchema } from '../stats/agreement'
import { meanComparisonSchema } from '../stats/compare-means'
import type { Spread } from '../stats/detectable-difference'
import { estimateSchema, intervalSchema } from '../stats/estimate'
import { tieCalibrationSchema } from '../stats/pairwise-accuracy'
import { raterAgreementSchema } from '../stats/rater-agreement'
import { judgesField } from './judge-report'
import { assistanceSchema, assistedDifferenceSchema, assistedMeanSchema, roundsSchema } from './assisted-report'
import {
  categoryReportSchema,
  comparisonReportSchema,
  errorsSchema,
  sampleSchema,
  textReportSchema,
} from './kind-reports'
import { columnInfoSchema } from './slices/column-values'

const noticeSchema = z.object({
  kind: z.enum([
    'simulated',
    'partial',
    'excluded',
    'members',
    'uneven',
    'assisted',
    'not-random',
    'weighted',
    'unweighted',
    'dropped',
    'extended',
    'note',
  ]),
  text: z.string(),
})
export type Notice = z.output<typeof noticeSchema>

const systemMeanSchema = z
  .object({
    system: z.string(),
    mean: z.number(),
    ci: intervalSchema.nullable(),
    assisted: assistedMeanSchema.optional(),
    n: z.int().describe('Rated texts.'),
    sources: z.int(),
    counts: z.array(z.int()),
    rank: intervalSchema
      .optional()
      .describe('Its best and worst possible place, given the significant differences. Absent if it was not tested.'),
    groups: z.array(z.string()).optional().describe('Systems that share a letter do not differ significantly.'),
  })
  .meta({ id: 'SystemMean' })
export type SystemMean = z.output<typeof systemMeanSchema>

const comparisonSchema = z
  .object({
    a: z.string(),
    b: z.string(),
    pHolm: z.number(),
    significant: z.boolean(),
    assisted: assistedDifferenceSchema.optional(),
  })
  .extend(meanComparisonSchema.shape)
  .meta({ id: 'Comparison', description: '`a` has the better mean. Where lower is better, `difference` is negative.' })
export type Comparison = z.output<typeof comparisonSchema>

const raterPairSchema = z
  .object({
    a: z.string(),
    b: z.string(),
    n: z.int(),
    kappa: z
      .object({ plain: z.number(), linear: z.number(), quadratic: z.number() })
      .nullable()
      .describe('Null where both gave one and the same score throughout, or the ratings have decimals.'),
    concordance: z
      .number()
      .nullable()
      .optional()
      .describe("Lin's concordance, which takes kappa's place with decimals."),
  })
  .meta({ id: 'RaterPair' })
export type RaterPair = z.output<typeof raterPairSchema>

const correlationSchema = z
  .object({ pearson: estimateSchema, spearman: estimateSchema, kendall: estimateSchema, accuracy: estimateSchema })
  .extend({
    metric: z.string(),
    level: z.enum(['output', 'system']),
    n: z.int(),
    ties: tieCalibrationSchema
      .extend({ reversed: z.boolean() })
      .optional()
      .describe('How pairwise accuracy was taken. With `reversed`, a lower score stands for a higher rating.'),
  })
  .meta({ id: 'Correlation' })
export type Correlation = z.output<typeof correlationSchema>

const metricComparisonSchema = z
  .object({
    statistic: z.enum(['pearson', 'spearman']),
    a: z.string(),
    b: z.string(),
    n: z.int(),
    difference: z.number(),
    p: z.number(),
    pHolm: z.number(),
    significant: z.boolean(),
  })
  .meta({ id: 'MetricComparison', description: '`a` has the stronger correlation, by `difference`.' })
export type MetricComparison = z.output<typeof metricComparisonSchema>

const replacementSchema = z
  .object({
    n: z.int(),
    folds: z.int(),
    combination: estimateSchema.describe('The combination against the mean of all raters.'),
    rater: estimateSchema,
    metrics: estimateSchema,
    difference: estimateSchema,
    verdict: z.enum(['metrics-better', 'rater-better', 'undecided', 'no-second-rater']),
    weights: z.array(z.object({ metric: z.string(), weight: z.number() })).describe('Standardised coefficients.'),
  })
  .meta({
    id: 'Replacement',
    description:
      'Can the metrics stand in for a rater? `rater` and `metrics` both predict the mean of the other raters.',
  })
export type Replacement = z.output<typeof replacementSchema>

/** Variances, in squared points of the scale. */
export const spreadSchema = z.object({
  outputs: z
    .number()
    .describe("Of the true quality of one system's outputs, once what all systems share on a source is taken out."),
  noise: z.number().describe('Of one rating around the true quality of its text.'),
}) satisfies z.ZodType<Spread>

const scaleReportSchema = publishedScale
  .omit({ name: true })
  .extend({
    kind: z
      .enum(['scale', 'spans', 'correction'])
      .describe('The penalties of spans and the TER of corrections are analysed as a scale is.'),
    criterion: z.string(),
    sample: sampleSchema,
    lead: coefficientSchema.describe('The coefficient that suits this scale best.'),
    agreement: agreementSchema,
    systems: z.array(systemMeanSchema).describe('From the best mean down.'),
    bins: z
      .array(intervalSchema)
      .describe(
        "The stretches of the scale that each system's `counts` stand for. An end that two share belongs to the upper one.",
      ),
    comparisons: z.array(comparisonSchema),
    raters: z.array(raterAgreementSchema.extend({ rater: z.string() })),
    raterPairs: z.array(raterPairSchema),
    correlations: z.array(correlationSchema),
    metricComparisons: z.array(metricComparisonSchema),
    replacement: z.union([replacementSchema, z.object({ reason: z.string() })]),
    spread: spreadSchema.nullable().describe('For planning. Null if the ratings are normalised, or no text has two.'),
    ...judgesField,
    errors: errorsSchema.optional().describe('For spans: what the penalties are made of.'),
  })
  .meta({ id: 'CriterionReport' })
export type ScaleReport = z.output<typeof scaleReportSchema>

const criterionReportSchema = z.discriminatedUnion('kind', [
  scaleReportSchema,
  comparisonReportSchema,
  categoryReportSchema,
  textReportSchema,
])
export type CriterionReport = z.output<typeof criterionReportSchema>

const sliceSchema = z
  .object({
    column: z.string(),
    value: z
      .string()
      .describe('Empty for the texts without a value. A range, such as 3–12, for a column of many numbers.'),
    criteria: z.array(criterionReportSchema),
  })
  .meta({ id: 'Slice' })
export type SliceReport = z.output<typeof sliceSchema>

export const reportSchema = z
  .object({
    about: aboutSchema,
    simulated: z.boolean().describe('Some or all of the ratings were made up by a program.'),
    notices: z.array(noticeSchema).describe('What a reader must know before the numbers.'),
    options: analysisOptions,
    sample: z.object({
      sources: z.int(),
      units: z.int(),
      systems: z.int(),
      raters: z.int(),
      ratings: z.int(),
    }),
    raters: z.array(raterSchema.extend({ ratings: z.int() })),
    metrics: z
      .array(metricInfoSchema.extend({ systemScore: z.enum(['corpus', 'mean']), n: z.int() }))
      .describe('`n` counts the rated texts that have a score.'),
    systems: z
      .array(z.object({ system: z.string(), n: z.int(), scores: z.record(z.string(), z.number().nullable()) }))
      .describe('By name, with automatic scores on the texts that were rated.'),
    criteria: z.array(criterionReportSchema),
    columns: z.array(columnInfoSchema).describe('The texts’ further columns.'),
    slices: z.array(sliceSchema).optional().describe('For each value of each column in `by`.'),
    assistance: assistanceSchema.optional().describe('Present if scores assisted any estimate.'),
    rounds: roundsSchema.optional(),
    withExcluded: z
      .array(scaleReportSchema.pick({ criterion: true, agreement: true, systems: true }))
      .optional()
      .describe('The main results again, had nobody been excluded. Comparisons and categories hold their own.'),
  })
  .meta({
    id: 'Report',
    description: 'What `parapanel analyze --json` prints, and what every page and export is made from.',
  })
export type Report = z.output<typeof reportSchema>

/** A report whose `criteria` are only those that give each text a number. `allCriteria` has those of every kind. */
export type ScaleResults = Omit<Report, 'criteria'> & { criteria: ScaleReport[]; allCriteria: CriterionReport[] }

export const isScale = (criterion: CriterionReport): criterion is ScaleReport =>
  criterion.kind === 'scale' || criterion.kind === 'spans' || criterion.kind === 'correction'

export const scaleResults = (report: Report): ScaleResults => ({
  ...report,
  criteria: report.criteria.filter(isScale),
  allCriteria: report.criteria,
})

export const correlationNames = ['pearson', 'spearman', 'kendall', 'accuracy'] as const
export type CorrelationName = (typeof correlationNames)[number]
