import * as z from 'zod'
import { requiredText } from '../fields'
import { repeatedLabels, setDistance, type Kind, type Texts } from './kind'

/** The weights of MQM (Freitag et al. 2021). */
export const usualSeverities = [
  { label: 'minor', weight: 1 },
  { label: 'major', weight: 5 },
]

export const spansQuestion = z.strictObject({
  kind: z.literal('spans'),
  question: requiredText(500),
  severities: z
    .array(z.strictObject({ label: requiredText(60), weight: z.number().min(0).max(1000) }))
    .max(10)
    .default(usualSeverities)
    .describe('A text’s penalty is the sum of its marks’ weights.'),
  categories: z.array(requiredText(200)).max(100).default([]).describe('Kinds of error that a mark may be given.'),
  omissions: z.boolean().default(true).describe('Raters may mark what is missing in the source.'),
})
export type SpansQuestion = z.output<typeof spansQuestion>

export const spanSchema = z.strictObject({
  side: z.enum(['output', 'source']).default('output').describe('A mark in the source is an omission.'),
  start: z.int().min(0).describe('In code points, from 0.'),
  end: z.int().min(0).describe('The first code point after the mark.'),
  severity: z.string().max(60),
  category: z.string().max(200).optional(),
})
export type Span = z.output<typeof spanSchema>

/** An empty list says that the text has no errors. */
export const spansAnswer = z.array(spanSchema).max(200)

export const weightOf = ({ severities }: SpansQuestion, { severity }: Span): number =>
  severities.find(({ label }) => label === severity)?.weight ?? 0

const codePoints = (text: string): number => [...text].length

const textOn = (side: Span['side'], texts: Texts): string => texts[side] ?? ''

const markedPoints = (spans: Span[]): number[] =>
  // The source's code points are negative, to keep them apart from the output's.
  spans.flatMap(({ side, start, end }) =>
    Array.from({ length: end - start }, (_, step) => (side === 'source' ? -1 - start - step : start + step)),
  )

/** Whether a mark overlaps any place where its text has these words. */
function touches({ side, start, end }: Span, words: string, texts: Texts): boolean {
  const text = textOn(side, texts)
  for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + 1)) {
    const from = codePoints(text.slice(0, at))
    if (start < from + codePoints(words) && end > from) return true
  }
  return false
}

/** Errors, each marked at its place in the output or, for an omission, in the source. */
export const spans: Kind<SpansQuestion, Span[]> = {
  problems({ severities, categories }) {
    if (severities.length === 0) return [{ path: ['severities'], message: 'Give at least one severity.' }]
    const labels = severities.map(({ label }) => label)
    return [
      ...repeatedLabels(labels, (index) => ['severities', index, 'label']),
      ...repeatedLabels(categories, (index) => ['categories', index]),
    ]
  },
  answer: ({ severities, categories, omissions }) =>
    spansAnswer.refine((marks) =>
      marks.every(
        ({ side, start, end, severity, category }) =>
          start < end &&
          (omissions || side === 'output') &&
          severities.some(({ label }) => label === severity) &&
          (category === undefined || categories.includes(category)),
      ),
    ),
  fits(_question, marks, texts) {
    const lengths = { output: codePoints(texts.output), source: codePoints(textOn('source', texts)) }
    return marks.every(({ side, end }) => end <= lengths[side])
  },
  allowed: () =>
    'a list of marks, each within its text (counted in code points) and with one of the question’s severities and categories',
  toStored: (marks, question) => ({
    score: marks.reduce((penalty, mark) => penalty + weightOf(question, mark), 0),
    value: marks.toSorted((a, b) => a.side.localeCompare(b.side) || a.start - b.start || a.end - b.end),
  }),
  fromStored: ({ value }) => value as Span[],
  distance: (_question, a, b) => setDistance(markedPoints(a), markedPoints(b)),

  expects: ['errors', 'words'],
  expectationProblems({ omissions }, { errors, words }, { source, output }) {
    if (errors === undefined) return [{ path: ['errors'], message: 'Say whether the text has errors.' }]
    if (words === undefined) return []
    if (!errors) return [{ path: ['words'], message: 'A text without errors has no words to mark.' }]
    const found = output.includes(words) || (omissions && source?.includes(words))
    return found ? [] : [{ path: ['words'], message: 'The text does not have these words.' }]
  },
  verdict(marks, { errors, words }, texts) {
    if (!errors) return marks.length === 0 ? 'right' : 'needless'
    return marks.some((mark) => words === undefined || touches(mark, words, texts)) ? 'right' : 'missed'
  },
  expectedOfBadText: () => ({ errors: true }),
}
