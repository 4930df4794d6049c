import { z } from 'zod'
import type { Criterion, Question } from '@/core/questions/question'
import { pointsOf } from '@/core/questions/scale'

export const MOST_POINTS = 10_001

/** A criterion that has been rated. One from a file has no wording, and how it was shown is unknown. */
export type RatedCriterion = Question &
  Pick<Criterion, 'name' | 'label'> & {
    showsSource?: boolean
    measures?: string
    /** Nobody stated the scale, so it runs from the lowest rating to the highest. */
    scaleInferred?: boolean
  }

/** A scale of which only the name and the ends are known. */
export const bareScale = (name: string, [min, max]: [number, number]): RatedCriterion => ({
  kind: 'scale',
  name,
  label: name,
  question: '',
  min,
  max,
  labels: {},
})

/** A criterion as bundles and reports write it. Users' scripts read these fields. */
export const publishedCriterion = z.object({
  name: z.string(),
  label: z.string(),
  scale: z
    .tuple([z.int32(), z.int32()])
    .refine(([min, max]) => min <= max && max - min < MOST_POINTS, 'not a scale')
    .describe('The lowest and the highest point.'),
  scaleInferred: z.boolean().optional().describe('Nobody stated the scale, so it spans the ratings.'),
  question: z.string().optional(),
  pointLabels: z.array(z.string()).optional().describe('The words of each point, from the lowest.'),
  showsSource: z.boolean().optional().describe('False if the text was rated without its source.'),
  measures: z.string().optional().describe('What a higher rating means more of, such as `diversity` or `meaning`.'),
})
export type PublishedCriterion = z.output<typeof publishedCriterion>

export function publishCriterion(criterion: RatedCriterion): PublishedCriterion {
  const { kind, name, label, question, min, max, labels, ...rest } = criterion
  return {
    name,
    label,
    scale: [min, max],
    ...(question && { question }),
    ...(Object.keys(labels).length > 0 && { pointLabels: pointsOf(criterion).map((point) => labels[point] ?? '') }),
    ...rest,
  }
}

export function readPublishedCriterion({ scale, pointLabels = [], ...rest }: PublishedCriterion): RatedCriterion {
  const labels = Object.fromEntries(pointLabels.map((words, step) => [scale[0] + step, words]))
  return { ...bareScale(rest.name, scale), ...rest, labels }
}
