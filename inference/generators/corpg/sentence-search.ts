import type { Choice, SpecialTokens } from '../../decoding/decoder'
import { extendRow, firstRow, toHypothesis } from '../../decoding/search'
import type { Hypothesis, Penalty, Search, SearchRow } from '../../decoding/search'

/** One sentence that the output must tell. */
export interface Task {
  /** The source's own, closed by the end token. They are written if no attempt succeeds. */
  tokens: number[]
  maxTokens: number
  /** Gives an attempt its penalties and the number of `tokens` that it must begin with, or nothing to give up. */
  steer(attempt: number): { penalties: Penalty[]; copied: number } | undefined
  /** Picks one of an attempt's sentences, which come likeliest first and without their end token, or gives -1. */
  choose(candidates: number[][]): number
}

export interface Breadth {
  candidates: number
  /** With this, each candidate is drawn by itself. Without it, they are beams. */
  draw?(choices: Choice[]): Choice
}

/** The row at `index` once more, with nothing new read. */
const waiting = (row: SearchRow, index: number): SearchRow => ({ ...row, parent: index, stays: true })

/**
 * Searches a document one sentence at a time, so that each is chosen among real alternatives before the next begins.
 * Beams over a whole document differ only near its end.
 *
 * A row's `tokens` are those of the sentence in hand. Row 0 waits at that sentence's start, for another attempt, and a
 * finished candidate waits for the others. So there is one more row than there are candidates.
 */
export class SentenceSearch implements Search {
  rows: SearchRow[] = []
  done = false
  penalties?: Penalty[]
  private readonly told: number[][] = []
  private attempt = 0
  private copied = 0

  /** `end` closes a sentence, and `special.end` the last one. */
  constructor(
    private readonly tasks: Task[],
    private readonly breadth: Breadth,
    private readonly special: SpecialTokens,
    private readonly end: number,
  ) {
    this.begin(firstRow(special.start))
  }

  advance(choices: Choice[][]): void {
    const [start, ...rest] = this.rows.map(waiting)
    const alive = rest.filter(({ logProbability }) => logProbability > -Infinity)
    const finished = alive.filter(this.closes)
    const running = alive.filter((row) => !this.closes(row))
    const rows = [...finished, ...this.continue(running, choices, this.breadth.candidates - finished.length)]
    if (rows.some((row) => !this.closes(row))) return this.fill(start, rows)

    rows.sort((a, b) => toHypothesis(b).score - toHypothesis(a).score)
    const chosen = rows[this.penalties ? this.task.choose(rows.map(({ tokens }) => tokens.slice(0, -1))) : 0]
    this.attempt = chosen ? 0 : this.attempt + 1
    if (chosen) this.told.push(chosen.tokens)
    this.done = this.told.length === this.tasks.length
    if (!this.done) this.begin(chosen ?? start)
  }

  results(): Hypothesis[] {
    return [{ tokens: this.told.flat(), score: 0 }]
  }

  private get task(): Task {
    return this.tasks[this.told.length]
  }

  private readonly closes = ({ tokens }: SearchRow) => tokens.at(-1) === this.end || tokens.at(-1) === this.special.end

  private begin(from: SearchRow): void {
    const start = { ...from, tokens: [], logProbability: 0 }
    const steering = this.task.steer(this.attempt)
    this.penalties = steering?.penalties
    this.copied = steering?.copied ?? Infinity
    this.fill(start, Array(this.breadth.draw && this.penalties ? this.breadth.candidates : 1).fill(start))
  }

  private fill(start: SearchRow, rows: SearchRow[]): void {
    const idle = Array<SearchRow>(this.breadth.candidates - rows.length).fill({ ...start, logProbability: -Infinity })
    this.rows = [start, ...rows, ...idle]
  }

  private continue(running: SearchRow[], choices: Choice[][], room: number): SearchRow[] {
    const { draw } = this.breadth
    const offered = (row: SearchRow): Choice[] => {
      if (row.tokens.length < this.copied) return [{ token: this.ownToken(row.tokens.length), logProbability: 0 }]
      if (row.tokens.length >= this.task.maxTokens) return []
      return draw ? [draw(choices[row.parent])] : choices[row.parent]
    }
    return running
      .flatMap((row) => offered(row).map((choice) => extendRow(row, row.parent, choice)))
      .filter(({ logProbability }) => logProbability > -Infinity)
      .sort((a, b) => b.logProbability - a.logProbability)
      .slice(0, room)
  }

  private ownToken(at: number): number {
    const { tokens } = this.task
    return at === tokens.length - 1 && this.told.length + 1 === this.tasks.length ? this.special.end : tokens[at]
  }
}
