import type * as z from 'zod'
import type { ExpectedAnswer } from './expected'

/** What is wrong between fields that are each valid alone. `path` leads to the field to change. */
export interface Problem {
  path: (string | number)[]
  message: string
}

/**
 * How an answer stands to the expected one. It says which way it was off, never what was expected. `missed` is an error
 * that was not marked or corrected, and `needless` a mark or a correction in a sound text.
 */
export const verdicts = ['right', 'too-low', 'too-high', 'wrong', 'missed', 'needless'] as const
export type Verdict = (typeof verdicts)[number]

/** The columns of a stored rating that hold its answer. */
export interface StoredAnswer {
  score: number | null
  value?: unknown
}

/** The texts that an answer is about. The source is null where the screen hides it. */
export interface Texts {
  source: string | null
  output: string
}

/** Where an answer was given: its texts, and the answers to the same question for all outputs of the screen. */
export interface Setting<Answer> extends Texts {
  all: Answer[]
}

/** The rules of one kind of question. They are pure, so that the browser and the server apply the same ones. */
export interface Kind<Question, Answer> {
  /** Why raters could not be asked this question. Ratings from a file need not meet these rules. */
  problems(question: Question): Problem[]
  /** The answers that the question allows. */
  answer(question: Question): z.ZodType<Answer>
  /** Whether such an answer also fits its screen. */
  fits?(question: Question, answer: Answer, setting: Setting<Answer>): boolean
  /** Those answers in words that follow "needs", such as "a whole number from 1 to 5". */
  allowed(question: Question): string
  /** Answers that mean the same are stored alike. */
  toStored(answer: Answer, question: Question, setting: Setting<Answer>): StoredAnswer
  fromStored(stored: StoredAnswer): Answer
  /** From 0 for equal answers to 1 for those that are furthest apart. `outputs` is how many their screen had. */
  distance(question: Question, a: Answer, b: Answer, outputs: number): number

  /** The fields of an expected answer that this kind reads. */
  expects: (keyof ExpectedAnswer)[]
  expectationProblems(question: Question, expected: ExpectedAnswer, texts: Texts): Problem[]
  verdict(answer: Answer, expected: ExpectedAnswer, setting: Setting<Answer>): Verdict
  /** What a careful rater answers about a text that plainly lacks the quality asked for, if that can be known. */
  expectedOfBadText(question: Question): ExpectedAnswer | undefined
}

/** A problem at each entry of a list whose label an earlier entry has. */
export const repeatedLabels = (labels: string[], pathOf: (index: number) => Problem['path']): Problem[] =>
  labels.flatMap((label, index) =>
    labels.indexOf(label) < index ? [{ path: pathOf(index), message: 'This is in the list twice.' }] : [],
  )

/** The Jaccard distance: the share of all members that only one of the sets has. */
export function setDistance<Member>(a: Member[], b: Member[]): number {
  const all = new Set([...a, ...b]).size
  return all === 0 ? 0 : (2 * all - new Set(a).size - new Set(b).size) / all
}
