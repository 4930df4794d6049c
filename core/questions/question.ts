import * as z from 'zod'
import { requiredText } from '../fields'
import { category, categoryQuestion, type CategoryQuestion } from './category'
import { comparison, comparisonQuestion, type ComparisonForm, type ComparisonQuestion } from './comparison'
import { expectedAnswer } from './expected'
import type { Kind } from './kind'
import { scale, scaleQuestion, type ScaleKind, type ScaleQuestion } from './scale'
import { spans, spansAnswer, spansQuestion, type SpansQuestion } from './spans'
import { text, textAnswer, textQuestion, type TextQuestion } from './text'

// This file is the list of the kinds of question. Everything else finds a question's rules through `kindOf`.

export type Question = ScaleQuestion | CategoryQuestion | ComparisonQuestion | SpansQuestion | TextQuestion

export const kindNames = ['scale', 'category', 'comparison', 'spans', 'text'] as const satisfies Question['kind'][]

/** An answer to a question of any kind. Its own question narrows it further. */
export const answerSchema = z
  // One limit for both kinds of list, since the size of an input is checked before its kind is known.
  .union(
    [z.number(), z.null(), textAnswer, z.array(z.string().max(200)).max(200), spansAnswer],
    'Give a number, a list of labels, a list of marks, or a text of at most 20,000 characters.',
  )
  .meta({
    id: 'Answer',
    description:
      'A number on a scale, a rank in a comparison (null for neither best nor worst), a list of labels, a list of marks, or a text.',
  })
export type Answer = z.output<typeof answerSchema>

/** What a practice screen or an attention check accepts for one criterion. */
export const expectedSchema = z.strictObject({ criterion: z.string().max(40), ...expectedAnswer.shape })
export type Expected = z.output<typeof expectedSchema>

const kinds = { scale, category, comparison, spans, text }

export function kindOf(question: Pick<ScaleQuestion, 'kind'>): ScaleKind
export function kindOf(question: Pick<Question, 'kind'>): Kind<Question, Answer>
export function kindOf({ kind }: Pick<Question, 'kind'>): Kind<Question, Answer> {
  return kinds[kind]
}

export const isFreeText = (question: Question): boolean => question.kind === 'text' && !question.correction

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
      .describe('What a better rating means more of. Automatic checks and charts rely on it.'),
    onlyIf: expectedSchema
      .pick({ criterion: true, min: true, max: true, labels: true, errors: true })
      .optional()
      .describe('Asks it only after such an answer to an earlier question about the same output.'),
  })

/** A question as a study asks it: under a name, and with or without the source on the screen. */
export const criterionSchema = z.discriminatedUnion('kind', [
  asCriterion(scaleQuestion),
  asCriterion(categoryQuestion),
  asCriterion(comparisonQuestion),
  asCriterion(spansQuestion),
  asCriterion(textQuestion),
])
export type Criterion = z.output<typeof criterionSchema>

/** A criterion as raters' browsers get it. */
export type AskedCriterion = Question & Pick<Criterion, 'name' | 'label' | 'showsSource' | 'onlyIf'>

/** Criteria share a screen if they agree in both of these. */
export interface ScreenType {
  showsSource: boolean
  /** Null where each output is judged by itself. */
  form: ComparisonForm | null
}

export const screenTypeOf = (criterion: AskedCriterion): ScreenType => ({
  showsSource: criterion.showsSource,
  form: criterion.kind === 'comparison' ? criterion.form : null,
})

/** The criteria of the screens with, or without, the source. With `form`, only those of one type of screen. */
export const criteriaOfScreen = <C extends AskedCriterion>(
  criteria: C[],
  showsSource: boolean,
  form?: ScreenType['form'],
): C[] =>
  criteria.filter(
    (criterion) =>
      criterion.showsSource === showsSource && (form === undefined || screenTypeOf(criterion).form === form),
  )

/** The types of screen that these criteria need, each once, and first those without the source. Fingerprints rely on that. */
export const screenTypes = (criteria: AskedCriterion[]): ScreenType[] =>
  [...new Map(criteria.map(screenTypeOf).map((type) => [`${type.showsSource} ${type.form}`, type])).values()].sort(
    (a, b) => Number(a.showsSource) - Number(b.showsSource),
  )
