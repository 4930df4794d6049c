// What the judge keeps beside a score. This file is pure, so pages can import it.

/** The `detail` of an answer to a category question. */
export type Labelled = { labels: string[] }

/** The `detail` of an output that was compared with its rivals. */
export type Compared = {
  /** Against how many rivals it came out better, worse or level, over both orders. */
  wins: number
  losses: number
  ties: number
  /** The rivals that the judge was asked about. One with the same text ties unasked. */
  asked: number
  /** The answers that named a side, two for each rival at most, and how many of them named the text shown first. */
  decided: number
  firstChosen: number
  /** The rivals against which it won in one order and lost in the other. */
  reversed: number
}

export const labelsOf = (detail: unknown): string[] | undefined => (detail as Partial<Labelled> | null)?.labels

/** The judge's labels as one cell of a table. Several make a JSON list, as in a file of ratings. */
export function wordsOf(detail: unknown): string | undefined {
  const labels = labelsOf(detail)
  return labels && (labels.length === 1 ? labels[0] : JSON.stringify(labels))
}

const comparedIn = (detail: unknown): Compared | undefined =>
  (detail as Partial<Compared> | null)?.firstChosen === undefined ? undefined : (detail as Compared)

/** One output's answer in a few words, for a judge that does not answer with a number. */
export function describeAnswer(detail: unknown): string | undefined {
  const compared = comparedIn(detail)
  return compared
    ? `won ${compared.wins}, tied ${compared.ties}, lost ${compared.losses}`
    : labelsOf(detail)?.join(', ')
}

/** Adds up how far the order of two texts swayed the judge. */
export class PositionBias {
  private readonly sums = { asked: 0, decided: 0, firstChosen: 0, reversed: 0 }

  /** Any score's detail may be given. Only those of comparisons count. */
  add(detail: unknown): void {
    const compared = comparedIn(detail)
    if (compared)
      for (const key of ['asked', 'decided', 'firstChosen', 'reversed'] as const) this.sums[key] += compared[key]
  }

  /** Of the answers that named a side, the share for the first. Of the comparisons, the share decided by position. */
  shares(): { firstChosen: number; reversed: number } | undefined {
    const { asked, decided, firstChosen, reversed } = this.sums
    return decided > 0 ? { firstChosen: firstChosen / decided, reversed: reversed / asked } : undefined
  }

  /** For a reader. There are none if nothing was compared. */
  sentences(): string[] {
    const shares = this.shares()
    if (!shares) return []
    const [first, reversed] = [shares.firstChosen, shares.reversed].map((share) => `${Math.round(100 * share)}%`)
    return [
      `The LLM judge chose the text shown first in ${first} of its choices, where 50% is even. It was asked in both ` +
        `orders, and in ${reversed} of the comparisons its choice changed with the order. Those count as ties.`,
    ]
  }
}
