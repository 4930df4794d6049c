import { z } from 'zod'
import { publishedCategory, publishedComparison, publishedText } from '../ratings/criterion'
import { estimateSchema, intervalSchema } from '../stats/estimate'
import { judgesField } from './judge-report'
import { assistedDifferenceSchema, assistedMeanSchema } from './assisted-report'

// What a report holds of comparisons, categories, error spans and free text. Scales are in report.ts.

export const sampleSchema = z.object({
  sources: z.int(),
  units: z.int(),
  raters: z.int(),
  ratings: z.int().describe('Answers. A comparison’s answer covers all the texts of its screen.'),
  pairableSources: z.int().describe('Sources with a text that two raters rated.'),
  ratersPerUnit: z.tuple([z.int(), z.int()]).describe('The fewest and the most. For a comparison, per pair of texts.'),
})
export type Sample = z.output<typeof sampleSchema>

const [defined, notDefined] = estimateSchema.options
const countedSchema = z
  .union([defined.extend({ n: z.int() }), notDefined.extend({ n: z.int() })])
  .meta({ id: 'CountedEstimate', description: 'An estimate, with the number of texts or pairs that it rests on.' })
export type Counted = z.output<typeof countedSchema>

export const nominalCoefficients = ['alpha-masi', 'alpha-nominal', 'fleiss', 'cohen', 'gwet-ac1', 'percent'] as const
export type NominalCoefficient = (typeof nominalCoefficients)[number]

const nominalAgreementSchema = z
  .partialRecord(z.enum(nominalCoefficients), countedSchema)
  .meta({ id: 'NominalAgreement', description: 'The coefficients that suit the question.' })
export type NominalAgreement = z.output<typeof nominalAgreementSchema>

const raterSchema = z.object({
  rater: z.string(),
  ratings: z.int(),
  agreeing: countedSchema.describe('The share of the other raters who answered as they did.'),
})
export type NominalRater = z.output<typeof raterSchema>

const testFields = { a: z.string(), b: z.string(), p: z.number(), pHolm: z.number(), significant: z.boolean() }
const record = { wins: z.int(), losses: z.int(), ties: z.int() }

const standingSchema = z
  .object({
    system: z.string(),
    ...record,
    n: z.int().describe('Its wins, losses and ties together.'),
    sources: z.int(),
    winRate: estimateSchema.describe('From 0 to 1, a tie counting as half a win.'),
    assisted: assistedMeanSchema.optional().describe('Its `mean` is the win rate.'),
    bestWorst: estimateSchema.describe('100 (wins - losses) / (wins + losses + ties).'),
    strength: estimateSchema.describe('Bradley-Terry, on the natural-log scale with mean 0.'),
    rank: intervalSchema.optional().describe('Its best and worst possible place, given the significant differences.'),
    groups: z.array(z.string()).optional().describe('Systems that share a letter do not differ significantly.'),
  })
  .meta({ id: 'Standing' })
export type Standing = z.output<typeof standingSchema>

const headToHeadSchema = z
  .object({
    ...testFields,
    ...record,
    sources: z.int().describe('The sources on which the two met.'),
    test: z.enum(['direct', 'indirect']).describe('By their own pairs, or by their strengths if they hardly met.'),
    winRate: z.number().describe('How often `a` beats `b`, from 0 to 1: as counted, or as the strengths predict.'),
    ci: intervalSchema.nullable(),
    assisted: assistedDifferenceSchema.optional().describe('Between their win rates against all systems.'),
  })
  .meta({ id: 'HeadToHead', description: '`a` is the higher in the list of systems, and the counts are its own.' })
export type HeadToHead = z.output<typeof headToHeadSchema>

const preferenceSchema = z
  .object({
    metric: z.string(),
    prefers: z.enum(['higher', 'lower']).describe('Which of two scores counts as the metric’s choice.'),
    n: z.int().describe('Decided pairs whose texts both have a score.'),
    ties: z.int().describe('Those of them on which the two scores are equal. Each counts as a half.'),
    accuracy: estimateSchema.describe('How often the metric prefers what the rater preferred.'),
  })
  .meta({ id: 'Preference' })
export type Preference = z.output<typeof preferenceSchema>

const comparisonResults = { agreement: nominalAgreementSchema, systems: z.array(standingSchema) }

export const comparisonReportSchema = publishedComparison
  .omit({ name: true })
  .extend({
    criterion: z.string(),
    ...judgesField,
    sample: sampleSchema.extend({
      pairs: z.int().describe('The pairs of texts that the answers order or tie.'),
      selfPairs: z.int().describe('Those that set a text against itself. They count only for `firstChosen`.'),
      repeatedPairs: z.int().describe('Those that their rater had judged before.'),
      unshownTies: z.int().describe('Further ties, between systems that wrote the same text.'),
    }),
    lead: z.literal('alpha-nominal'),
    ...comparisonResults,
    comparisons: z.array(headToHeadSchema),
    firstChosen: countedSchema.describe('The share of decided pairs won by the side shown first.'),
    raters: z.array(raterSchema.extend({ firstChosen: countedSchema })),
    preferences: z.array(preferenceSchema),
    withExcluded: z.object(comparisonResults).optional(),
  })
  .meta({ id: 'ComparisonReport' })
export type ComparisonReport = z.output<typeof comparisonReportSchema>

const systemSharesSchema = z
  .object({
    system: z.string(),
    n: z.int().describe('Rated texts.'),
    sources: z.int(),
    shares: z
      .record(z.string(), estimateSchema)
      .describe('By label, from 0 to 1: the mean over its texts of the share of raters who chose the label.'),
  })
  .meta({ id: 'SystemShares' })
export type SystemShares = z.output<typeof systemSharesSchema>

const shareTestSchema = z
  .object({
    ...testFields,
    label: z.string(),
    test: z.enum(['paired', 'unpaired']),
    difference: z.number().describe('The share of `a` less that of `b`.'),
    ci: intervalSchema,
  })
  .meta({ id: 'ShareTest' })
export type ShareTest = z.output<typeof shareTestSchema>

const labelJudgeSchema = z
  .object({
    metric: z.string(),
    n: z.int().describe('Rated texts that it answered.'),
    unknown: z.int().describe('Those of its answers that are no label. They count as wrong.'),
    accuracy: estimateSchema.describe('How often its answer is a rater’s.'),
    kappa: estimateSchema.describe('Cohen’s kappa between it and a rater.'),
  })
  .meta({ id: 'LabelJudge' })
export type LabelJudge = z.output<typeof labelJudgeSchema>

const separationSchema = z
  .object({
    metric: z.string(),
    label: z.string(),
    n: z.int().describe('Rated texts with a score.'),
    mean: z.number().nullable().describe('The mean score of the texts with this label.'),
    auc: estimateSchema.describe('The chance that a text with this label scores higher than one without.'),
  })
  .meta({ id: 'Separation' })
export type Separation = z.output<typeof separationSchema>

const categoryResults = { agreement: nominalAgreementSchema, systems: z.array(systemSharesSchema) }

export const categoryReportSchema = publishedCategory
  .omit({ name: true })
  .extend({
    criterion: z.string(),
    ...judgesField,
    sample: sampleSchema,
    lead: z.enum(['alpha-nominal', 'alpha-masi']),
    ...categoryResults,
    labels: z.array(
      z.object({
        label: z.string(),
        chosen: z.int().describe('The answers that hold it.'),
        alpha: estimateSchema.describe('Krippendorff’s alpha on whether this label applies.'),
      }),
    ),
    confusions: z
      .array(z.object({ a: z.string(), b: z.string(), n: z.int(), share: z.number() }))
      .describe('Where a rater chose `a`, how often another chose `b` in its place, or `a` too; `n` counts the texts.'),
    comparisons: z.array(shareTestSchema),
    raters: z.array(raterSchema),
    labelJudges: z.array(labelJudgeSchema).describe('Metrics that answer with a label.'),
    separations: z.array(separationSchema).describe('Metrics that answer with a number, label by label.'),
    withExcluded: z.object(categoryResults).optional(),
  })
  .meta({ id: 'CategoryReport' })
export type CategoryReport = z.output<typeof categoryReportSchema>

const breakdownSchema = z
  .array(
    z.object({
      name: z.string().describe('Empty for marks that have none.'),
      marks: z.int(),
      systems: z.array(z.object({ system: z.string(), marks: z.int(), penalty: z.number() })),
    }),
  )
  .meta({ id: 'Breakdown', description: 'The heaviest first. A system’s penalties add up to its penalty per text.' })
export type Breakdown = z.output<typeof breakdownSchema>

export const errorsSchema = z
  .object({
    marks: z.int(),
    categories: breakdownSchema,
    severities: breakdownSchema,
    weights: z.array(z.object({ severity: z.string(), weights: z.array(z.number()) })),
    errorFree: z.array(z.object({ system: z.string(), share: estimateSchema })).describe('Answers without a penalty.'),
    agreement: z.object({
      alpha: countedSchema.describe('Krippendorff’s alpha on whether each character of the output is marked.'),
      overlap: countedSchema.describe('Of the characters that one rater marked, the share that another marked too.'),
    }),
  })
  .meta({ id: 'Errors' })
export type Errors = z.output<typeof errorsSchema>

export const textReportSchema = publishedText
  .omit({ name: true })
  .extend({
    criterion: z.string(),
    ...judgesField,
    sample: sampleSchema,
    systems: z.array(z.object({ system: z.string(), n: z.int().describe('Texts with an answer.'), answers: z.int() })),
  })
  .meta({ id: 'TextReport' })
export type TextReport = z.output<typeof textReportSchema>
