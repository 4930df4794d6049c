import { z } from 'zod'
import { requiredText, storableText, wholeNumber } from '@/core/fields'
import { criterionSchema, expectedSchema } from '@/core/questions/question'

/** A practice screen or a written attention check. */
const knownScreen = z.strictObject({
  source: storableText(20_000).default('').describe('Empty for a text that is shown alone.'),
  output: requiredText(20_000),
  others: z.array(requiredText(20_000)).max(20).default([]).describe('Further outputs, to fill a side-by-side screen.'),
  expect: z.array(expectedSchema).min(1, 'Say what at least one rating should be.').meta({ maxItems: 100 }),
  feedback: storableText(2000).default(''),
})

const questionnaireEntry = z.strictObject({
  question: requiredText(500),
  options: z.array(requiredText(200)).max(30).default([]).describe('None for a free answer.'),
  required: z.boolean().default(true),
})

const sample = z.strictObject({
  size: wholeNumber(1, 1_000_000).default(100).describe('Sources to draw. A smaller data set is used whole.'),
  systems: z.array(storableText(1000)).meta({ maxItems: 2000 }).default([]).describe('None means all.'),
  complete: z.boolean().default(false).describe('Only sources that every chosen system has an output for.'),
  filters: z
    .array(
      z.strictObject({
        metric: requiredText(60),
        min: z.number().nullable().default(null),
        max: z.number().nullable().default(null),
      }),
    )
    .max(20)
    .default([]),
  stratify: z
    .strictObject({ metric: requiredText(60), bins: wholeNumber(2, 20).default(5) })
    .nullable()
    .default(null),
})

const recruitment = z.strictObject({
  participantParameter: z
    .string()
    .max(60)
    .regex(/^[\w-]{1,60}$/, 'Use letters, digits, hyphens and underscores.')
    .default('PROLIFIC_PID'),
  completionCode: storableText(100).default(''),
  redirectUrl: storableText(2000)
    .refine(
      (url) => url === '' || (/^https?:\/\//.test(url) && URL.canParse(url)),
      'Enter an address that starts with https://.',
    )
    .default(''),
})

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
  guidelines: storableText(50_000).default('').describe('Markdown.'),
  criteria: z.array(criterionSchema).min(1, 'Add at least one criterion.').max(12),
  layout: z.enum(['single', 'side-by-side']).default('single'),
  highlightDifferences: z.boolean().default(false),
  seed: wholeNumber(0, 2 ** 31 - 1).default(1),
  sample: sample.prefault({}),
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
  checkEvery: wholeNumber(2, 1000).nullable().default(null).describe('One attention check in this many screens.'),
  automaticChecks: z.boolean().default(true),
  checks: z.array(knownScreen).max(200).default([]),
  repeatEvery: wholeNumber(2, 1000).nullable().default(null).describe('One hidden repeat in this many screens.'),
  recruitment: recruitment.prefault({}),
})

export type Design = z.output<typeof designFields>
export type DesignInput = z.input<typeof designFields>
export type KnownScreen = z.output<typeof knownScreen>
export type QuestionnaireEntry = z.output<typeof questionnaireEntry>
export type Sample = z.output<typeof sample>
export const expectationSchema = knownScreen.pick({ expect: true, feedback: true })
export type Expectation = z.output<typeof expectationSchema>
