import { z } from 'zod'
import { categoryQuestion } from '@/core/questions/category'
import { comparisonQuestion } from '@/core/questions/comparison'
import { expectedSchema, type Criterion, type Question } from '@/core/questions/question'
import { pointsOf } from '@/core/questions/scale'
import { spansQuestion } from '@/core/questions/spans'
import { textQuestion } from '@/core/questions/text'

export const MOST_POINTS = 10_001

interface Naming extends Pick<Criterion, 'name' | 'label' | 'onlyIf'> {
  showsSource?: boolean
  measures?: string
  /** Nobody stated the scale, so it runs from the lowest rating to the highest. */
  scaleInferred?: boolean
}

/** A criterion that has been rated. One from a file has no wording, and how it was shown is unknown. */
export type RatedCriterion<Kind extends Question['kind'] = Question['kind']> = Extract<Question, { kind: Kind }> &
  Naming

/** A scale of which only the name and the ends are known. */
export const bareScale = (name: string, [min, max]: [number, number]): RatedCriterion<'scale'> => ({
  kind: 'scale',
  name,
  label: name,
  question: '',
  min,
  max,
  labels: {},
})

const conditionSchema = expectedSchema.pick({ criterion: true, min: true, max: true, labels: true, errors: true })

/** What bundles and reports write of a criterion of any kind. Users' scripts read these fields. */
export const publishedNaming = z.object({
  name: z.string(),
  label: z.string(),
  question: z.string().optional(),
  showsSource: z.boolean().optional().describe('False if the text was rated without its source.'),
  measures: z.string().optional().describe('What a higher rating means more of, such as `diversity` or `meaning`.'),
  onlyIf: conditionSchema.optional().describe('It was asked only after such an answer to another question.'),
})

export const publishedScale = publishedNaming.extend({
  // Release 1 wrote no kind.
  kind: z.literal('scale').optional().default('scale'),
  scale: z
    .tuple([z.number(), z.number()])
    .refine(([min, max]) => min <= max && max - min < MOST_POINTS, 'not a scale')
    .describe('The lowest and the highest point.'),
  scaleInferred: z.boolean().optional().describe('Nobody stated the scale, so it spans the ratings.'),
  pointLabels: z.array(z.string()).optional().describe('The words of each point, from the lowest.'),
  decimals: z.int().optional().describe('Above 0 if ratings may lie between the points.'),
  lowerIsBetter: z.boolean().optional(),
})
export type PublishedScale = z.output<typeof publishedScale>

export const publishedCategory = z.object({ ...categoryQuestion.shape, ...publishedNaming.shape })
export const publishedComparison = z.object({ ...comparisonQuestion.shape, ...publishedNaming.shape })
export const publishedSpans = z.object({ ...spansQuestion.shape, ...publishedNaming.shape })
export const publishedText = z.object({ ...textQuestion.shape, ...publishedNaming.shape })

export const publishedCriterion = z.discriminatedUnion('kind', [
  publishedScale,
  publishedCategory,
  publishedComparison,
  publishedSpans,
  publishedText,
])
export type PublishedCriterion = z.output<typeof publishedCriterion>

export function publishScale(criterion: RatedCriterion<'scale'>): PublishedScale {
  const { name, label, question, min, max, labels, ...rest } = criterion
  return publishedScale.parse({
    name,
    label,
    scale: [min, max],
    ...(question && { question }),
    ...(Object.keys(labels).length > 0 && { pointLabels: pointsOf(criterion).map((point) => labels[point] ?? '') }),
    ...rest,
  })
}

export const publishCriterion = (criterion: RatedCriterion): PublishedCriterion =>
  criterion.kind === 'scale'
    ? publishScale(criterion)
    : publishedCriterion.parse({ ...criterion, question: criterion.question || undefined })

export function readPublishedCriterion(published: PublishedCriterion): RatedCriterion {
  if (published.kind !== 'scale') return { ...published, question: published.question ?? '' }
  const { scale, pointLabels = [], ...rest } = published
  const labels = Object.fromEntries(pointLabels.map((words, step) => [scale[0] + step, words]))
  return { ...bareScale(rest.name, scale), ...rest, labels }
}
