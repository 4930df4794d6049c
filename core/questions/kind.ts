import type * as z from 'zod'

/** What is wrong between fields that are each valid alone. `path` leads to the field to change. */
export interface Problem {
  path: (string | number)[]
  message: string
}

/** How an answer stands to the expected one. It says which way it was off, never what was expected. */
export type Verdict = 'right' | 'too-low' | 'too-high'

/** The columns of a stored rating that hold its answer. */
export interface StoredAnswer {
  score: number
}

/**
 * The rules of one kind of question. They are pure, so that the browser and the server apply the same ones.
 * `Expected` is what a practice screen or an attention check accepts.
 */
export interface Kind<Question, Answer, Expected> {
  /** Why raters could not be asked this question. Ratings from a file need not meet these rules. */
  problems(question: Question): Problem[]
  /** The answers that the question allows. */
  answer(question: Question): z.ZodType<Answer>
  /** Those answers in words that follow "needs", such as "a rating from 1 to 5". */
  allowed(question: Question): string
  toStored(answer: Answer): StoredAnswer
  fromStored(stored: StoredAnswer): Answer
  /** From 0 for equal answers to 1 for those that are furthest apart. */
  distance(question: Question, a: Answer, b: Answer): number

  expectationProblems(question: Question, expected: Expected): Problem[]
  verdict(answer: Answer, expected: Expected): Verdict
  /** What a careful rater answers about a text that plainly lacks the quality asked for. */
  expectedOfBadText(question: Question): Expected

  /** Tells a chat model how to answer. It follows the question's own words in a prompt. */
  instruction(question: Question): string
  /** The answer in a chat model's reply, or undefined if finding one would take a guess. */
  readReply(question: Question, reply: string): Answer | undefined
}
