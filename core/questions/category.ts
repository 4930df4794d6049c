import * as z from 'zod'
import { requiredText, storableText } from '../fields'
import { repeatedLabels, setDistance, type Kind } from './kind'

export const MOST_CHOICES = 50

export const categoryQuestion = z.strictObject({
  kind: z.literal('category'),
  question: requiredText(500),
  choices: z
    .array(z.strictObject({ label: requiredText(200), hint: storableText(300).optional() }))
    .max(MOST_CHOICES)
    .describe('The labels, in the order shown.'),
  several: z.boolean().default(false).describe('Raters may choose more than one.'),
  checkLabel: requiredText(200)
    .optional()
    .describe('The label that a plainly bad text gets. Automatic checks need it.'),
})
export type CategoryQuestion = z.output<typeof categoryQuestion>

/** The chosen labels, in the question's order. */
export const categoryAnswer = z.array(z.string().max(200)).max(MOST_CHOICES)

export const labelsOf = ({ choices }: CategoryQuestion): string[] => choices.map(({ label }) => label)

const NO_SUCH_LABEL = 'The question has no such label.'

/** One label from a list, or several. */
export const category: Kind<CategoryQuestion, string[]> = {
  problems(question) {
    const labels = labelsOf(question)
    if (labels.length < 2) return [{ path: ['choices'], message: 'Give at least two labels.' }]
    const stray = question.checkLabel !== undefined && !labels.includes(question.checkLabel)
    return [
      ...repeatedLabels(labels, (index) => ['choices', index, 'label']),
      ...(stray ? [{ path: ['checkLabel'], message: NO_SUCH_LABEL }] : []),
    ]
  },
  answer: (question) =>
    categoryAnswer
      .min(1)
      .max(question.several ? MOST_CHOICES : 1)
      .refine((chosen) => labelsOf(question).filter((label) => chosen.includes(label)).length === chosen.length),
  allowed: ({ several }) => `a list with ${several ? 'at least' : 'exactly'} one of its labels`,
  toStored: (chosen, question) => ({
    score: null,
    value: labelsOf(question).filter((label) => chosen.includes(label)),
  }),
  fromStored: ({ value }) => value as string[],
  distance: (_question, a, b) => setDistance(a, b),

  expects: ['labels'],
  expectationProblems(question, { labels = [] }) {
    if (labels.length === 0) return [{ path: ['labels'], message: 'Choose at least one label.' }]
    const known = labels.every((label) => labelsOf(question).includes(label))
    return known ? [] : [{ path: ['labels'], message: NO_SUCH_LABEL }]
  },
  verdict: (chosen, { labels = [] }) => (chosen.some((label) => labels.includes(label)) ? 'right' : 'wrong'),
  expectedOfBadText: ({ checkLabel }) => (checkLabel === undefined ? undefined : { labels: [checkLabel] }),
}
