import type { Expectation } from './design'
import type { Answers } from './screen'

/** After a practice screen. It says which way a rating was off, never what was expected. */
export interface Feedback {
  passed: boolean
  text: string
  output: number
  verdicts: Record<string, 'right' | 'too-low' | 'too-high'>
}

/** How the answers for one output of a check or a practice screen stand to what was expected. */
export function judge(answers: Answers, output: number, { expect, feedback }: Expectation): Feedback {
  const verdicts = expect.map(({ criterion, min, max }) => {
    const score = answers[output][criterion]
    return [criterion, score < min ? 'too-low' : score > max ? 'too-high' : 'right'] as const
  })
  const passed = verdicts.every(([, verdict]) => verdict === 'right')
  return { passed, text: feedback, output, verdicts: Object.fromEntries(verdicts) }
}
