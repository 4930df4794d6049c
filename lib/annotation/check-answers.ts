import { ParaPanelError } from '@/core/error'
import { isAsked, openQuestions, settingOf, type ScreenTexts } from '@/core/questions/answers'
import type { StoredAnswer } from '@/core/questions/kind'
import { criteriaOfScreen, kindOf, type Criterion } from '@/core/questions/question'
import type { Tx } from '../db/client'
import type { Design } from '../studies/design'
import { feedbackOn, type Feedback } from '../studies/feedback'
import type { Answers } from '../studies/screen'
import { screenOf, type Assignment } from './assignments'
import type { Visit } from './visit'

export interface RatingRow extends StoredAnswer {
  unitId: number
  criterion: string
}

/** A screen's questions, and the texts that their answers are held against. */
export interface Sheet {
  assignment: Assignment
  criteria: Criterion[]
  texts: ScreenTexts
}

/** Only marks and corrections are held against the texts, so other screens are spared the query. */
export async function sheetOf(tx: Tx, visit: Visit, assignment: Assignment): Promise<Sheet> {
  const criteria = criteriaOfScreen(visit.design.criteria, assignment.phase === 'withSource', assignment.form)
  const texts = criteria.some(({ kind }) => kind === 'spans' || kind === 'text')
    ? await screenOf(tx, visit, assignment)
    : { source: null, outputs: assignment.unitIds.map(() => '') }
  return { assignment, criteria, texts }
}

function refuse(path: string, message: string): never {
  throw new ParaPanelError('invalid', message, [{ path, message }])
}

/** The ratings in a screen's answers, which must be complete and such as their questions allow. */
export function ratingsOf(answers: Answers, { assignment: { unitIds }, criteria, texts }: Sheet): RatingRow[] {
  if (answers.length !== unitIds.length)
    refuse('answers', `This screen has ${unitIds.length} texts, and ${answers.length} were rated.`)
  for (const [output, given] of answers.entries()) {
    const stray = Object.keys(given).find((name) => !criteria.some((criterion) => criterion.name === name))
    if (stray !== undefined) refuse(`answers.${output}`, `This screen does not ask for “${stray}”.`)
  }
  for (const { output, criterion } of openQuestions(criteria, texts, answers))
    refuse(`answers.${output}.${criterion.name}`, `${criterion.label} needs ${kindOf(criterion).allowed(criterion)}.`)
  return unitIds.flatMap((unitId, output) =>
    criteria.flatMap((criterion) => {
      const { name, label } = criterion
      const answer = answers[output][name]
      // An optional text that was left empty is no answer.
      if (answer === undefined || answer === '') return []
      if (!isAsked(criterion, answers[output], criteria))
        refuse(`answers.${output}.${name}`, `${label} is not asked after these answers.`)
      const stored = kindOf(criterion).toStored(answer, criterion, settingOf(texts, answers, output, name))
      return [{ unitId, criterion: name, ...stored }]
    }),
  )
}

/** The answers that stored ratings stand for, in the order shown. */
export const answersIn = (ratings: RatingRow[], unitIds: number[], { criteria }: Pick<Design, 'criteria'>): Answers =>
  unitIds.map((unit) =>
    Object.fromEntries(
      criteria.flatMap((criterion) => {
        const rating = ratings.find((each) => each.unitId === unit && each.criterion === criterion.name)
        return rating ? [[criterion.name, kindOf(criterion).fromStored(rating)]] : []
      }),
    ),
  )

/** Undefined for a screen without an expected answer. */
export function verdictOn(answers: Answers, { assignment, criteria, texts }: Sheet): Feedback | undefined {
  const { expectation, unitIds, firstUnitId } = assignment
  return expectation ? feedbackOn(answers, unitIds.indexOf(firstUnitId), expectation, criteria, texts) : undefined
}
