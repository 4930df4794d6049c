import { settingOf, type ScreenTexts } from '@/core/questions/answers'
import type { Verdict } from '@/core/questions/kind'
import { kindOf } from '@/core/questions/question'
import type { Expectation } from './design'
import type { Answers, Briefing } from './screen'

/** What a rater is told after a practice screen. */
export interface Feedback {
  passed: boolean
  text: string
  output: number
  verdicts: Record<string, Verdict>
}

/** How the answers for one output of a check or a practice screen stand to what was expected. */
export function feedbackOn(
  answers: Answers,
  output: number,
  { expect, feedback }: Expectation,
  criteria: Briefing['criteria'],
  screen: ScreenTexts,
): Feedback {
  const verdicts = expect.map((expected) => {
    const criterion = criteria.find(({ name }) => name === expected.criterion)!
    const answer = answers[output][criterion.name]
    const setting = settingOf(screen, answers, output, criterion.name)
    // A question may have been optional, or have depended on an answer that was not given.
    return [
      criterion.name,
      answer === undefined ? 'wrong' : kindOf(criterion).verdict(answer, expected, setting),
    ] as const
  })
  const passed = verdicts.every(([, verdict]) => verdict === 'right')
  return { passed, text: feedback, output, verdicts: Object.fromEntries(verdicts) }
}
