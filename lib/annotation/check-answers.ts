import { ParaPanelError } from '@/core/error'
import type { Design } from '../studies/design'
import { judge, type Feedback } from '../studies/judge'
import { criteriaOfScreen } from '../studies/scale'
import type { Answers } from '../studies/screen'
import type { Assignment } from './assignments'

export interface RatingRow {
  unitId: number
  criterion: string
  score: number
}

/** The ratings in a screen's answers, which must be complete and on their scales. */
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
    return criteria.map(({ name, label, min, max }) => {
      const score = answers[index][name]
      if (!(score >= min && score <= max))
        refuse(`answers.${index}.${name}`, `${label} needs a rating from ${min} to ${max}.`)
      return { unitId, criterion: name, score }
    })
  })
}

/** Undefined for a screen without an expected answer. */
export const verdictOn = (answers: Answers, { expectation, unitIds, firstUnitId }: Assignment): Feedback | undefined =>
  expectation ? judge(answers, unitIds.indexOf(firstUnitId), expectation) : undefined
