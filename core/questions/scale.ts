import * as z from 'zod'
import { requiredText, storableText, wholeNumber } from '../fields'
import type { ExpectedAnswer } from './expected'
import type { Kind, Verdict } from './kind'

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

type Range = Pick<ScaleQuestion, 'min' | 'max' | 'decimals'>

const MOST_BUTTONS = 11

export const isSlider = ({ min, max, decimals }: Range): boolean => Boolean(decimals) || max - min + 1 > MOST_BUTTONS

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
    pointsOf(question).length > MOST_BUTTONS &&
    points.length < pointsOf(question).length / 2 &&
    points.some((point, at) => points[at + 1] === point + 1)
  )
}

const rounded = (value: number, decimals = 0): number => Number(value.toFixed(decimals))

/** A scale's rules need no setting, and a chat model can be asked too. */
export interface ScaleKind extends Kind<ScaleQuestion, number> {
  toStored(answer: number): { score: number }
  distance(question: ScaleQuestion, a: number, b: number): number
  verdict(answer: number, expected: ExpectedAnswer): Verdict
  /** Tells a chat model how to answer. It follows the question's own words in a prompt. */
  instruction(question: ScaleQuestion): string
  /** The answer in a chat model's reply, or undefined if finding one would take a guess. */
  readReply(question: ScaleQuestion, reply: string): number | undefined
}

/** A number between two ends, given on buttons or on a slider. */
export const scale: ScaleKind = {
  problems(question) {
    if (question.max <= question.min) return [{ path: ['max'], message: 'The highest point must be above the lowest.' }]
    return labelledPoints(question)
      .filter((point) => !question.labels[point])
      .map((point) => ({ path: ['labels', String(point)], message: 'Give this point words.' }))
  },
  answer: ({ min, max, decimals }) =>
    decimals
      ? z
          .number()
          .min(min)
          .max(max)
          .refine((score) => score === rounded(score, decimals))
      : z.int().min(min).max(max),
  allowed: ({ min, max, decimals }) =>
    decimals
      ? `a number from ${min} to ${max} in steps of ${(10 ** -decimals).toFixed(decimals)}`
      : `a whole number from ${min} to ${max}`,
  toStored: (score) => ({ score }),
  fromStored: ({ score }) => score ?? NaN,
  distance: ({ min, max }, a, b) => Math.abs(a - b) / (max - min || 1),

  expects: ['min', 'max'],
  expectationProblems({ min, max }, { min: from, max: to }) {
    const startFits = from !== undefined && from >= min
    if (startFits && to !== undefined && to <= max && from <= to) return []
    return [{ path: [startFits ? 'max' : 'min'], message: `Give a range within ${min} to ${max}.` }]
  },
  verdict: (score, { min = -Infinity, max = Infinity }) =>
    score < min ? 'too-low' : score > max ? 'too-high' : 'right',
  expectedOfBadText({ min, max, decimals, lowerIsBetter }) {
    const width = decimals ? 0.4 * (max - min) : Math.floor(0.4 * (max - min))
    return lowerIsBetter ? { min: rounded(max - width, decimals), max } : { min, max: rounded(min + width, decimals) }
  },

  instruction(question) {
    const words = wordedPoints(question).map((point) => `${point}: ${question.labels[point]}`)
    const { min, max, decimals } = question
    const places = `, with at most ${decimals} decimal ${decimals === 1 ? 'place' : 'places'},`
    const number = decimals ? `number from ${min} to ${max}${places}` : `whole number from ${min} to ${max}`
    return `${words.join('\n')}\n\nAnswer with one ${number} and nothing else.`
  },
  /** The reply must name exactly one point, as in "4", "**4** (good)" or "Score: 4/5". */
  readReply(question, reply) {
    const text = reply.replaceAll('−', '-').replace(new RegExp(`\\s*(/|out of)\\s*${question.max}\\b`, 'g'), '')
    const [first, ...others] = new Set(text.match(/-?\d+(?:[.,]\d+)?/g)?.map(Number))
    return others.length === 0 ? scale.answer(question).safeParse(first).data : undefined
  },
}
