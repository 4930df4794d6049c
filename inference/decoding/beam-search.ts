import type { Choice, SpecialTokens } from './decoder'
import { extendRow, firstRow, toHypothesis, type Hypothesis, type Search, type SearchRow } from './search'

/**
 * Beam search with the rules of transformers' `generate` at `length_penalty=1` and `early_stopping=False`.
 * It looks at twice as many continuations as it has beams, so that enough are left when some of them end.
 */
export class BeamSearch implements Search {
  rows: SearchRow[]
  done = false
  private finished: Hypothesis[] = []

  constructor(
    private readonly beams: number,
    private readonly special: SpecialTokens,
    private readonly maxTokens: number,
  ) {
    // Only one beam is alive at first, or all of them would make the same choices.
    this.rows = Array.from({ length: beams }, (_, beam) => firstRow(special.start, beam === 0 ? 0 : -Infinity))
  }

  advance(choices: Choice[][]): void {
    const continuations = this.rows
      .flatMap((row, parent) =>
        choices[parent].map((choice) => ({ parent, choice, total: row.logProbability + choice.logProbability })),
      )
      .filter(({ total }) => total > -Infinity)
      .sort((a, b) => b.total - a.total)
      .slice(0, 2 * this.beams)
      .map(({ parent, choice }) => extendRow(this.rows[parent], parent, choice))
    const ends = (row: SearchRow) => row.token === this.special.end || row.tokens.length >= this.maxTokens

    this.finished = [...this.finished, ...continuations.slice(0, this.beams).filter(ends).map(toHypothesis)]
      .sort((a, b) => b.score - a.score)
      .slice(0, this.beams)
    const running = continuations.filter((row) => !ends(row))
    const worstFinished = this.finished[this.beams - 1]?.score ?? -Infinity
    this.done = running.length === 0 || toHypothesis(running[0]).score <= worstFinished
    if (!this.done)
      this.rows = this.rows.map((_, beam) => running[beam] ?? { ...running[0], logProbability: -Infinity })
  }

  results(): Hypothesis[] {
    return this.finished
  }
}
