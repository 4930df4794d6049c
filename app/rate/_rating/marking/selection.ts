import type { Span, SpansQuestion } from '@/core/questions/spans'
import { overlap, type Stretch } from './pieces'

export type Side = Span['side']

/** The words that the next severity or category is given to. */
export interface Selection {
  side: Side
  /** The word where it began, and the one that the arrow keys move on from. */
  anchor: Stretch
  head: Stretch
  /** The place of a mark that is being changed. Without it, the words are not marked yet. */
  mark?: number
  /** A category that was chosen before the severity. */
  category?: string
  /** The arrow keys have come to this word, which says nothing about it yet. */
  passing?: boolean
}

/** What the texts and the buttons of one question share while a rater marks errors. */
export interface Marking {
  /** Unique on the page. */
  name: string
  criterion: SpansQuestion
  marks: Span[]
  selection: Selection | undefined
  select: (selection: Selection | undefined) => void
}

/** The rater has begun a mark, and it would be lost without a severity. */
export const isUnfinished = (selection: Selection | undefined): boolean =>
  selection !== undefined && selection.mark === undefined && (!selection.passing || selection.category !== undefined)

export const stretchOf = ({ anchor, head, mark }: Selection, marks: Span[]): Stretch =>
  marks[mark ?? -1] ?? { start: Math.min(anchor.start, head.start), end: Math.max(anchor.end, head.end) }

/** Selects one word, or the shortest mark that covers it, which would be out of reach otherwise. */
export function selectWord(side: Side, word: Stretch, marks: Span[]): Selection {
  const [shortest] = marks
    .filter((mark) => mark.side === side && overlap(mark, word))
    .sort((a, b) => a.end - a.start - (b.end - b.start))
  return { side, anchor: word, head: word, mark: shortest && marks.indexOf(shortest) }
}

/** The words up to this one make a new mark, even where they cross others. */
export const extendTo = ({ side, anchor, category }: Selection, head: Stretch): Selection => ({
  side,
  anchor,
  head,
  category,
})

/** Whether a mark has the question's heaviest severity, which is shown in red. */
export const isSevere = ({ severities }: SpansQuestion, { severity }: Pick<Span, 'severity'>): boolean =>
  severities.find(({ label }) => label === severity)?.weight === Math.max(...severities.map(({ weight }) => weight))
