import * as z from 'zod'
import { requiredText, storableText } from '../fields'
import { setDistance, type Kind } from './kind'

export const textQuestion = z.strictObject({
  kind: z.literal('text'),
  question: requiredText(500),
  correction: z.boolean().default(false).describe('Raters edit the output, and the report gives TER against it.'),
  required: z.boolean().default(true),
})
export type TextQuestion = z.output<typeof textQuestion>

export const textAnswer = storableText(20_000)

const folded = (text: string): string => text.normalize().toLowerCase()

/** Pairs of neighbouring characters, which compare texts in any script. */
const bigrams = (text: string): string[] => [...folded(text)].map((letter, at, all) => letter + (all[at + 1] ?? ''))

/** A free answer, or a correction of the output. */
export const text: Kind<TextQuestion, string> = {
  problems: () => [],
  answer: ({ required }) => (required ? textAnswer.min(1) : textAnswer),
  allowed: () => 'a text',
  toStored: (value) => ({ score: null, value }),
  fromStored: ({ value }) => value as string,
  distance: (_question, a, b) => setDistance(bigrams(a), bigrams(b)),

  expects: ['words', 'changed'],
  expectationProblems({ correction }, { words, changed }) {
    if (changed !== undefined && !correction) return [{ path: ['changed'], message: 'This question is no correction.' }]
    if (words !== undefined || changed !== undefined) return []
    return [{ path: ['words'], message: 'Give words that a right answer holds.' }]
  },
  verdict(answer, { words = '', changed }, { output }) {
    if (changed !== undefined && changed === (answer.trim() === output.trim())) return changed ? 'missed' : 'needless'
    return folded(answer).includes(folded(words)) ? 'right' : 'wrong'
  },
  expectedOfBadText: ({ correction, required }) => (correction && required ? { changed: true } : undefined),
}
