import type { Rank } from '@/core/questions/comparison'
import type { ExpectedAnswer } from '@/core/questions/expected'
import { kindOf } from '@/core/questions/question'
import type { ScaleQuestion } from '@/core/questions/scale'
import { weightOf, type Span, type SpansQuestion } from '@/core/questions/spans'
import type { CountedUnit } from '../annotation/counted-ratings'
import type { QuestionInFull } from './read-screens'
import type { Ballot } from './tally'

/** What a practice screen or a check asks of one of a question's outputs. */
export interface Expecting {
  output: number
  expected: ExpectedAnswer
}

/** Careful raters differ by a point in five, so a rating may be off by a quarter of the scale. */
function rangeAround(score: number, { min, max, decimals = 0 }: ScaleQuestion): ExpectedAnswer {
  const steps = 10 ** decimals
  const slack = Math.floor(((max - min) * steps) / 4)
  // The median of two ratings can lie between the steps. Rounding first keeps 0.29 × 100 from falling below 29.
  const at = Math.round(2 * score * steps) / 2
  return { min: Math.max(min, Math.floor(at - slack) / steps), max: Math.min(max, Math.ceil(at + slack) / steps) }
}

/** Raters draw marks differently, so it is enough to touch the gravest error. */
function gravestError(marks: Span[], question: SpansQuestion, unit: CountedUnit): ExpectedAnswer {
  const [gravest] = marks.toSorted((a, b) => weightOf(question, b) - weightOf(question, a))
  if (!gravest) return { errors: false }
  // An expectation holds 200 characters, and one code point can be two.
  const marked = [...unit[gravest.side]].slice(gravest.start, Math.min(gravest.end, gravest.start + 100))
  return { errors: true, words: marked.join('').trim() || undefined }
}

/** Makes a final answer into an expected one, or says why that cannot be done. */
export function expectationOf({ criterion, units }: QuestionInFull, ballot: Ballot): Expecting | string {
  if (units.some(({ output }) => output.trim() === '')) return 'An empty text cannot be a practice screen or a check.'
  const [[answer], [unit]] = [ballot, units]
  switch (criterion.kind) {
    case 'scale':
      return { output: 0, expected: rangeAround(answer as number, criterion) }
    case 'category':
      return { output: 0, expected: { labels: answer as string[] } }
    case 'spans':
      return { output: 0, expected: gravestError(answer as Span[], criterion, unit) }
    case 'text':
      return { output: 0, expected: { changed: (answer as string).trim() !== unit.output.trim() } }
    case 'comparison': {
      const setting = { source: null, output: '', all: ballot }
      for (const place of ['best', 'worst', 'tied'] as const) {
        const output = ballot.findIndex(
          (rank) => kindOf(criterion).verdict(rank as Rank, { place }, setting) === 'right',
        )
        if (output >= 0) return { output, expected: { place } }
      }
      return 'No one output is the best or the worst here, so there is nothing to expect.'
    }
  }
}
