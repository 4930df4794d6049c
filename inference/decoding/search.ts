import type { Choice, Row } from './decoder'

/** Given an output so far, what to take off the log-probabilities of some next tokens. `Infinity` forbids one. */
export type Penalty = (tokens: number[]) => Map<number, number>

export interface Hypothesis {
  /** Without the start token, and with the end token unless it was cut off. */
  tokens: number[]
  /** The mean log-probability of its tokens, after penalties. */
  score: number
}

export interface SearchRow extends Row {
  /** The output so far. */
  tokens: number[]
  logProbability: number
}

/** The search for one source's outputs. */
export interface Search {
  rows: SearchRow[]
  done: boolean
  /** For a search that changes its penalties as it goes. They take the place of the job's. */
  penalties?: Penalty[]
  /** Takes each row's next tokens, best first. */
  advance(choices: Choice[][]): void
  results(): Hypothesis[]
}

export const firstRow = (token: number, logProbability = 0): SearchRow => ({
  token,
  parent: 0,
  tokens: [],
  logProbability,
})

export const extendRow = (row: SearchRow, parent: number, { token, logProbability }: Choice): SearchRow => ({
  token,
  parent,
  tokens: [...row.tokens, token],
  logProbability: row.logProbability + logProbability,
})

export const toHypothesis = ({ tokens, logProbability }: SearchRow): Hypothesis => ({
  tokens,
  score: logProbability / tokens.length,
})
