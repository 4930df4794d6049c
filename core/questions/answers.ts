import type { Setting } from './kind'
import { kindOf, type Answer, type AskedCriterion } from './question'

/** For each output of a screen in the order shown, an answer by criterion name. */
export type Answers = Record<string, Answer>[]

export interface ScreenTexts {
  source: string | null
  outputs: string[]
}

export const settingOf = (
  { source, outputs }: ScreenTexts,
  answers: Answers,
  output: number,
  name: string,
): Setting<Answer> => ({ source, output: outputs[output], all: answers.map((given) => given[name]) })

/** Whether a question is put, given one output's answers so far. One that depends on an unanswered question is not. */
export function isAsked(criterion: AskedCriterion, given: Answers[number], criteria: AskedCriterion[]): boolean {
  const { onlyIf } = criterion
  if (!onlyIf) return true
  // Looking only at earlier questions ends the search even in a draft whose questions depend on each other.
  const earlier = criteria.slice(0, Math.max(0, criteria.indexOf(criterion)))
  const parent = earlier.find(({ name }) => name === onlyIf.criterion)
  if (!parent || !isAsked(parent, given, earlier)) return false
  const { success, data } = kindOf(parent).answer(parent).safeParse(given[parent.name])
  return success && kindOf(parent).verdict(data, onlyIf, { source: null, output: '', all: [data] }) === 'right'
}

/** The answers without those to questions that are no longer put, since the answer they depended on has changed. */
export const askedAnswers = (criteria: AskedCriterion[], answers: Answers): Answers =>
  answers.map((given) =>
    Object.fromEntries(
      criteria
        .filter((criterion) => given[criterion.name] !== undefined && isAsked(criterion, given, criteria))
        .map(({ name }) => [name, given[name]]),
    ),
  )

/**
 * The questions of a screen that lack an answer which they allow. A screen can be submitted once there are none.
 * A comparison is answered as a whole, so it is open for all outputs or for none.
 */
export function openQuestions(
  criteria: AskedCriterion[],
  screen: ScreenTexts,
  answers: Answers,
): { output: number; criterion: AskedCriterion }[] {
  const schemas = criteria.map((criterion) => kindOf(criterion).answer(criterion))
  return answers.flatMap((given, output) =>
    criteria.flatMap((criterion, index) => {
      const answer = given[criterion.name]
      if (!isAsked(criterion, given, criteria)) return []
      if (answer === undefined && criterion.kind === 'text' && !criterion.required) return []
      const { success, data } = schemas[index].safeParse(answer)
      const fits =
        success &&
        kindOf(criterion).fits?.(criterion, data, settingOf(screen, answers, output, criterion.name)) !== false
      return fits ? [] : [{ output, criterion }]
    }),
  )
}
