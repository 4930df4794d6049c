import type { Choice, SpecialTokens } from './decoder'
import { extendRow, firstRow, toHypothesis, type Hypothesis, type Search, type SearchRow } from './search'

type Pick = (choices: Choice[]) => Choice

/** Rows that each pick their own next token: greedy search, or independent draws. */
export class Sampling implements Search {
  rows: SearchRow[]

  constructor(
    private readonly picks: Pick[],
    private readonly special: SpecialTokens,
    private readonly maxTokens: number,
  ) {
    this.rows = picks.map(() => firstRow(special.start))
  }

  get done(): boolean {
    return this.rows.every((row) => this.ended(row))
  }

  advance(choices: Choice[][]): void {
    this.rows = this.rows.map((row, at) => (this.ended(row) ? row : extendRow(row, at, this.picks[at](choices[at]))))
  }

  results(): Hypothesis[] {
    return this.rows.map(toHypothesis).sort((a, b) => b.score - a.score)
  }

  private ended({ tokens }: SearchRow): boolean {
    return tokens.at(-1) === this.special.end || tokens.length >= this.maxTokens
  }
}

/** Draws from the fewest likeliest choices that together hold `topP` of the probability of all the choices. */
export function draw(choices: Choice[], temperature: number, topP: number, random: () => number): Choice {
  const best = choices[0].logProbability
  const weights = choices.map(({ logProbability }) => Math.exp((logProbability - best) / temperature))
  let total = 0
  const cumulative = weights.map((weight) => (total += weight))
  const nucleus = cumulative.find((mass) => mass >= topP * total) ?? total
  const point = random() * nucleus
  return choices[cumulative.findIndex((mass) => mass > point)]
}
