import * as z from 'zod'
import { requiredText } from '../fields'
import type { CategoryQuestion } from './category'
import type { ComparisonQuestion } from './comparison'
import type { Kind } from './kind'
import { expectedRange, scale, scaleAnswer, scaleQuestion, type ScaleQuestion } from './scale'
import type { SpansQuestion } from './spans'
import type { TextQuestion } from './text'

// This file is the list of the kinds of question. Everything else finds a question's rules through `kindOf`.

export type Question = ScaleQuestion | CategoryQuestion | ComparisonQuestion | SpansQuestion | TextQuestion

export const kindNames = ['scale', 'category', 'comparison', 'spans', 'text'] as const satisfies Question['kind'][]

/** An answer to a question of any kind. Its own question narrows it further. */
export const answerSchema = scaleAnswer
export type Answer = z.output<typeof answerSchema>

/** What a practice screen or an attention check accepts for one criterion. */
export const expectedSchema = z.strictObject({ criterion: z.string().max(40), ...expectedRange.shape })
export type Expected = z.output<typeof expectedSchema>

const kinds = { scale }

export const kindOf = ({
  kind,
}: Pick<ScaleQuestion, 'kind'>): Kind<ScaleQuestion, Answer, Omit<Expected, 'criterion'>> => kinds[kind]

/** The order of these fields is part of a study's fingerprint. */
const asCriterion = <Shape extends z.ZodRawShape>({ shape }: z.ZodObject<Shape>) =>
  z.strictObject({
    name: z
      .string()
      .max(40)
      .regex(/^[a-z][a-z0-9_-]{0,39}$/, 'Use lower-case letters, digits and hyphens, starting with a letter.')
      .describe('Its name in exports.'),
    label: requiredText(60),
    ...shape,
    showsSource: z.boolean().default(true),
    measures: z
      .enum(['diversity', 'meaning', 'coherence', 'fluency', 'quality', 'other'])
      .default('other')
      .describe('What a higher rating means more of. Automatic checks and charts rely on it.'),
  })

/** A question as a study asks it: under a name, and with or without the source on the screen. */
export const criterionSchema = z.discriminatedUnion('kind', [asCriterion(scaleQuestion)])
export type Criterion = z.output<typeof criterionSchema>

/** The criteria of a screen with, or without, the source. */
export const criteriaOfScreen = <C extends { showsSource: boolean }>(criteria: C[], showsSource: boolean): C[] =>
  criteria.filter((criterion) => criterion.showsSource === showsSource)
