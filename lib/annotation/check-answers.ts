import { ParaPanelError } from '@/core/error'
import type { StoredAnswer } from '@/core/questions/kind'
import { criteriaOfScreen, kindOf } from '@/core/questions/question'
import type { Design } from '../studies/design'
import { feedbackOn, type Feedback } from '../studies/feedback'
import type { Answers } from '../studies/screen'
import type { Assignment } from './assignments'

export interface RatingRow extends StoredAnswer {
  unitId: number
  criterion: string
}

/** The ratings in a screen's answers, which must be complete and such as their questions allow. */
export function ratingsOf(answers: Answers, { unitIds, phase }: Assignment, design: Design): RatingRow[] {
  const criteria = criteriaOfScreen(design.criteria, phase === 'withSource')
  const refuse = (path: string, message: string): never => {
    throw new ParaPanelError('invalid', message, [{ path, message }])
  }
  if (answers.length !== unitIds.length)
    refuse('answers', `This screen has ${unitIds.length} texts, and ${answers.length} were rated.`)
  return unitIds.flatMap((unitId, index) => {
    const stray = Object.keys(answers[index]).find((name) => !criteria.some((criterion) => criterion.name === name))
    if (stray !== undefined) refuse(`answers.${index}`, `This screen does not ask for “${stray}”.`)
    return criteria.map((criterion) => {
      const { name, label } = criterion
      const kind = kindOf(criterion)
      const answer = answers[index][name]
      if (!kind.answer(criterion).safeParse(answer).success)
        refuse(`answers.${index}.${name}`, `${label} needs ${kind.allowed(criterion)}.`)
      return { unitId, criterion: name, ...kind.toStored(answer) }
    })
  })
}

/** Undefined for a screen without an expected answer. */
export const verdictOn = (
  answers: Answers,
  { expectation, unitIds, firstUnitId }: Assignment,
  { criteria }: Design,
): Feedback | undefined =>
  expectation ? feedbackOn(answers, unitIds.indexOf(firstUnitId), expectation, criteria) : undefined
