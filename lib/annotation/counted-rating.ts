import type { StoredAnswer } from '@/core/questions/kind'
import type { Criterion } from '@/core/questions/question'
import { spans, weightOf, type Span } from '@/core/questions/spans'

/** One rater's answer about one unit, in the form in which ratings are analysed and exported. */
export interface CountedRating {
  /** A pseudonym. */
  rater: string
  criterion: string
  /** A rating, a rank or a penalty. NaN for other kinds, and for an output that was neither the best nor the worst. */
  score: number
  detail?: {
    labels?: string[]
    spans?: (Span & { weight: number })[]
    text?: string
    /** The same for all raters of a screen, so it says nothing of who answered. */
    screen?: string
    /** The output's place on the screen as this rater saw it, from 0. */
    position?: number
  }
}

export interface StoredRating extends StoredAnswer {
  rater: string
  criterion: string
  screen: number
  position: number
}

/** `unname` takes raters' names out of a free answer, which viewers read too. */
export function countedRating(
  stored: StoredRating,
  question: Criterion,
  unname: (text: string) => string,
): CountedRating {
  const { rater, criterion, value, screen, position } = stored
  const rating = { rater, criterion, score: stored.score ?? NaN }
  switch (question.kind) {
    case 'scale':
      return rating
    case 'category':
      return { ...rating, detail: { labels: value as string[] } }
    case 'comparison':
      return { ...rating, detail: { screen: String(screen), position } }
    case 'spans': {
      const marks = spans.fromStored(stored).map((mark) => ({ ...mark, weight: weightOf(question, mark) }))
      return { ...rating, detail: { spans: marks } }
    }
    case 'text':
      return { ...rating, detail: { text: question.correction ? (value as string) : unname(value as string) } }
  }
}
