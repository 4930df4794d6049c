import { createHash } from 'node:crypto'
import { median, sum } from 'simple-statistics'
import { groupBy } from '@/core/group-by'
import { kindOf, type Answer, type Question } from '@/core/questions/question'

/** One person's answer to one question: an entry for its text, or for each output of a comparison. */
export type Ballot = Answer[]

export interface Vote {
  answer: Ballot
  raters: number
}

/** How the raters of one question stand to each other. */
export interface Tally {
  raters: number
  unanimous: boolean
  /** The mean distance between two raters' answers, in whole percent of the greatest possible one. */
  disagreement: number
  /** The answer that stands for them all. There is none without answers, or if labels or two outputs are level. */
  central?: Ballot
  /** Changes with the answers, whoever gave them. */
  basis: string
}

/** The same for equal answers, in whatever order a mark's fields came. */
export const ballotKey = (ballot: Ballot): string =>
  JSON.stringify(ballot, ['side', 'start', 'end', 'severity', 'category'])

/** Equal answers together. Their order depends on the answers alone, so it says nothing of who gave them. */
export function votesOf(ballots: Ballot[]): Vote[] {
  return [...groupBy(ballots, ballotKey)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, same]) => ({ answer: same[0], raters: same.length }))
    .sort((a, b) => b.raters - a.raters)
}

function distance(question: Question, a: Ballot, b: Ballot): number {
  const kind = kindOf(question)
  return sum(a.map((answer, output) => kind.distance(question, answer, b[output], a.length))) / a.length
}

/** `apart` is each vote's summed distance to all raters. */
function centralOf(question: Question, votes: Vote[], apart: number[]): Ballot | undefined {
  if (question.kind === 'scale') {
    const scores = votes.flatMap(({ answer, raters }) => Array<number>(raters).fill(answer[0] as number))
    // Half way between two ratings of three decimals has four.
    return [Number(median(scores).toFixed(4))]
  }
  const least = Math.min(...apart)
  const nearest = votes.filter((_, at) => apart[at] - least < 1e-9)
  if (question.kind === 'comparison' && votes[0].answer.length === 2)
    return votes[0].raters === votes[1]?.raters ? undefined : votes[0].answer
  // Two raters' marks, corrections or rankings are always equally central, so a draw among those is no dispute in itself.
  return question.kind === 'category' && nearest.length > 1 ? undefined : nearest[0].answer
}

export function tallyOf(question: Question, votes: Vote[]): Tally {
  const raters = sum(votes.map((vote) => vote.raters))
  const apart = votes.map((vote) =>
    sum(votes.map((other) => (other === vote ? 0 : other.raters * distance(question, vote.answer, other.answer)))),
  )
  const total = sum(votes.map((vote, at) => vote.raters * apart[at]))
  const listed = votes.map((vote) => `${vote.raters}${ballotKey(vote.answer)}`).join()
  return {
    raters,
    unanimous: votes.length === 1,
    disagreement: raters < 2 ? 0 : Math.round((100 * total) / (raters * (raters - 1)) + 1e-9),
    central: raters === 0 ? undefined : centralOf(question, votes, apart),
    basis: createHash('sha256').update(listed).digest('base64url').slice(0, 12),
  }
}
