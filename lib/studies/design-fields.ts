import { z } from 'zod'
import { recordOf, requiredText, storableText, wholeNumber } from '@/core/fields'
import { criterionSchema, expectedSchema } from '@/core/questions/question'
import { followFields } from './follow-fields'
import { translationSchema } from '@/core/words/translation'
import { recruitmentFields } from './recruitment-fields'
import { sampleFields } from './sample-fields'
import { savingFields } from './saving-fields'

/** A practice screen or a written attention check. */
const knownScreen = z.strictObject({
  source: storableText(20_000).default('').describe('Empty for a text that is shown alone.'),
  output: requiredText(20_000),
  others: z
    .array(requiredText(20_000))
    .max(20)
    .default([])
    .describe('Further outputs, to fill a side-by-side screen or a comparison.'),
  expect: z.array(expectedSchema).min(1, 'Say what at least one rating should be.').meta({ maxItems: 100 }),
  feedback: storableText(2000).default(''),
  references: z.array(requiredText(20_000)).max(20).optional().describe('For a study that shows references.'),
  columns: recordOf(storableText(20_000), 100).optional().describe('Values for the placeholders and the context.'),
  style: z
    .enum(['instruction', 'nonsense'])
    .optional()
    .describe('Makes a check one of attention, and not of judgement.'),
  question: requiredText(500)
    .optional()
    .describe('What raters read in such a check, in place of the expected answer’s question.'),
})

const questionnaireEntry = z.strictObject({
  question: requiredText(500),
  options: z.array(requiredText(200)).max(30).default([]).describe('None for a free answer.'),
  required: z.boolean().default(true),
})

const columnName = requiredText(200)

const comparisons = z.strictObject({
  size: wholeNumber(3, 10)
    .optional()
    .describe(
      'Outputs on a screen: for best and worst 4 unless given and at most 6, and for a ranking 5 unless given.',
    ),
  baseline: requiredText(1000).optional().describe('A system that is on every screen. Without one, all pairs meet.'),
  screensPerSource: wholeNumber(1, 1000)
    .optional()
    .describe('At most this many. Without it, a source gets as many screens as its pairs need to meet.'),
  showIdentical: z
    .boolean()
    .optional()
    .describe('Treats identical outputs of several systems as separate texts. Otherwise they tie without being shown.'),
})

const contextEntry = z.strictObject({
  column: columnName,
  label: requiredText(60).optional().describe('The heading that raters see, if not the column’s name.'),
  alone: z.boolean().optional().describe('Shows it on screens without the source too.'),
})

const wordingEntry = z.strictObject({ column: columnName, value: requiredText(200), words: requiredText(500) })

/**
 * A whole study as one document: the form edits it, the API accepts it, and a study file holds it. Stored designs are
 * read with this too, so it may never refuse what a release accepted. New rules go into `designSchema`, which also
 * enforces the limits that `.meta()` states here.
 */
export const designFields = z.strictObject({
  format: z.literal(1, 'This study file comes from a newer version of ParaPanel.').default(1),
  name: requiredText(120).describe('For the team. Raters never see it.'),
  title: requiredText(120).describe('What raters see.'),
  language: z.enum(['en', 'de']).default('en').describe('The language of the rating pages.'),
  translation: translationSchema.optional().describe('The study’s own wording of the rating pages, in any language.'),
  guidelines: storableText(50_000).default('').describe('Markdown.'),
  criteria: z.array(criterionSchema).min(1, 'Add at least one criterion.').max(12),
  layout: z.enum(['single', 'side-by-side']).default('single'),
  highlightDifferences: z.boolean().default(false),
  seed: wholeNumber(0, 2 ** 31 - 1).default(1),
  sample: sampleFields.prefault({}),
  ratersPerItem: wholeNumber(1, 100).default(3),
  quota: wholeNumber(1, 1_000_000)
    .nullable()
    .default(null)
    .describe('Screens per rater, with checks and repeats but without practice.'),
  leaseMinutes: wholeNumber(1, 1440).default(30),
  consent: storableText(50_000).default('').describe('Markdown. Empty for no consent page.'),
  questionnaire: z.array(questionnaireEntry).max(20).default([]),
  practice: z.array(knownScreen).max(30).default([]),
  practiceToPass: wholeNumber(0, 30)
    .default(0)
    .describe('Practice screens that a rater must get right in order to go on.'),
  practiceTries: wholeNumber(1, 5)
    .optional()
    .describe('Tries at each practice screen, if any must be passed. 2 unless given.'),
  checkEvery: wholeNumber(2, 1000).nullable().default(null).describe('One attention check in this many screens.'),
  automaticChecks: z.boolean().default(true),
  instructionChecks: z.boolean().optional().describe('Adds checks in which a question says what to answer.'),
  checks: z.array(knownScreen).max(200).default([]),
  repeatEvery: wholeNumber(2, 1000).nullable().default(null).describe('One hidden repeat in this many screens.'),
  recruitment: recruitmentFields.prefault({}),
  comparisons: comparisons.optional().describe('Which outputs meet on the screens of a comparison.'),
  showReferences: z.enum(['with-source', 'always']).optional().describe('On which screens raters see the references.'),
  context: z.array(contextEntry).max(10).optional().describe('Columns of the data set that raters see.'),
  wording: z
    .array(wordingEntry)
    .max(200)
    .optional()
    .describe('The words that raters read in place of a column’s value, in a placeholder or as context.'),
  ...savingFields,
  follows: followFields.optional().describe('An earlier study, such as a pilot, and who and what it rules out.'),
})

export type Design = z.output<typeof designFields>
export type DesignInput = z.input<typeof designFields>
export type KnownScreen = z.output<typeof knownScreen>
export type QuestionnaireEntry = z.output<typeof questionnaireEntry>
export const expectationSchema = knownScreen.pick({ expect: true, feedback: true, style: true, question: true })
export type Expectation = z.output<typeof expectationSchema>
