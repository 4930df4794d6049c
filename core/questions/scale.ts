import * as z from 'zod'
import { requiredText, storableText, wholeNumber } from '../fields'
import type { Kind } from './kind'

const point = wholeNumber(-1000, 1000)

export const scaleQuestion = z.strictObject({
  // Designs that name no kind are older than the other kinds.
  kind: z.literal('scale').optional().default('scale'),
  question: requiredText(500),
  min: point,
  max: point,
  labels: z
    .record(z.string().regex(/^-?\d+$/), storableText(60))
    .meta({ maxProperties: 2001 })
    .describe('Words for the points of the scale, by value.'),
  decimals: wholeNumber(0, 3).optional().describe('Decimal places of an answer. Any make it a slider.'),
  lowerIsBetter: z.boolean().optional().describe('As for a count of errors.'),
})
export type ScaleQuestion = z.output<typeof scaleQuestion>

export const scaleAnswer = z.int()

export const expectedRange = z.strictObject({ min: point, max: point })

type Range = z.output<typeof expectedRange>

const MOST_BUTTONS = 11

export const isSlider = ({ min, max }: Range): boolean => max - min + 1 > MOST_BUTTONS

export const pointsOf = ({ min, max }: Range): number[] =>
  Array.from({ length: Math.max(0, max - min + 1) }, (_, step) => min + step)

/** The points that need words: all of them, or a slider's ends. */
export const labelledPoints = (range: Range): number[] => (isSlider(range) ? [range.min, range.max] : pointsOf(range))

/** The points that have words, from the lowest. */
export const wordedPoints = ({ min, max, labels }: ScaleQuestion): number[] =>
  Object.keys(labels)
    .map(Number)
    .filter((point) => point >= min && point <= max && labels[point])
    .sort((a, b) => a - b)

/** Words on neighbouring points of a long slider are most likely left over from a shorter scale. */
export function hasLeftOverWords(question: ScaleQuestion): boolean {
  const points = wordedPoints(question)
  return (
    isSlider(question) &&
    points.length < pointsOf(question).length / 2 &&
    points.some((point, at) => points[at + 1] === point + 1)
  )
}

/** A whole number between two ends, given on buttons or on a slider. */
export const scale: Kind<ScaleQuestion, number, Range> = {
  problems(question) {
    if (question.max <= question.min) return [{ path: ['max'], message: 'The highest point must be above the lowest.' }]
    return labelledPoints(question)
      .filter((point) => !question.labels[point])
      .map((point) => ({ path: ['labels', String(point)], message: 'Give this point words.' }))
  },
  answer: ({ min, max }) => scaleAnswer.min(min).max(max),
  allowed: ({ min, max }) => `a rating from ${min} to ${max}`,
  toStored: (score) => ({ score }),
  fromStored: ({ score }) => score,
  distance: ({ min, max }, a, b) => Math.abs(a - b) / (max - min || 1),

  expectationProblems({ min, max }, range) {
    if (range.min >= min && range.max <= max && range.min <= range.max) return []
    return [{ path: [range.min < min ? 'min' : 'max'], message: `Give a range within ${min} to ${max}.` }]
  },
  verdict: (score, { min, max }) => (score < min ? 'too-low' : score > max ? 'too-high' : 'right'),
  expectedOfBadText: ({ min, max }) => ({ min, max: min + Math.floor(0.4 * (max - min)) }),

  instruction(question) {
    const words = wordedPoints(question).map((point) => `${point}: ${question.labels[point]}`)
    return `${words.join('\n')}\n\nAnswer with one whole number from ${question.min} to ${question.max} and nothing else.`
  },
  /** The reply must name exactly one point, as in "4", "**4** (good)" or "Score: 4/5". */
  readReply(question, reply) {
    const text = reply.replaceAll('−', '-').replace(new RegExp(`\\s*(/|out of)\\s*${question.max}\\b`, 'g'), '')
    const [first, ...others] = new Set(text.match(/-?\d+(?:[.,]\d+)?/g)?.map(Number))
    return others.length === 0 ? scale.answer(question).safeParse(first).data : undefined
  },
}
