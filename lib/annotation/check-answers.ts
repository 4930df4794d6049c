import { ParaPanelError } from '@/inference/error'
import type { Design } from '../studies/design'
import { Phase } from '../studies/lay-out'
import { criteriaOfScreen } from '../studies/scale'
import type { Assignment } from './assignments'
import type { Answers, Feedback } from './step'

export interface RatingRow {
  unitId: number
  criterion: string
  score: number
}

/** The ratings in a screen's answers, which must be complete and on their scales. */
export function ratingsOf(answers: Answers, { unitIds, phase }: Assignment, design: Design): RatingRow[] {
  const criteria = criteriaOfScreen(design.criteria, phase === Phase.withSource)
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

/** How answers to a check or a practice item stand to what was expected. */
export function judge(answers: Answers, { expectation, unitIds, firstUnitId }: Assignment): Feedback | undefined {
  if (!expectation) return undefined
  const output = unitIds.indexOf(firstUnitId)
  const verdicts = expectation.expect.map(({ criterion, min, max }) => {
    const score = answers[output][criterion]
    return [criterion, score < min ? 'too-low' : score > max ? 'too-high' : 'right'] as const
  })
  const passed = verdicts.every(([, verdict]) => verdict === 'right')
  return { passed, text: expectation.feedback, output, verdicts: Object.fromEntries(verdicts) }
}
