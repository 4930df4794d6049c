import { kindOf } from '@/core/questions/question'
import { decidedAnswer, type Decision, type Revisions } from './decisions'
import type { AskedQuestion } from './read-screens'
import type { Ballot } from './tally'

/**
 * `single` has one rater's answer, which nobody confirmed. `disputed` is in the queue. `waiting` lacks ratings, or
 * depends on a question that is not settled yet.
 */
export const standings = ['adjudicated', 'agreed', 'single', 'disputed', 'waiting'] as const
export type Standing = (typeof standings)[number]

/** The final answer to one question, or why it has none. */
export interface GoldLabel<Question extends AskedQuestion = AskedQuestion> {
  question: Question
  standing: Standing
  answer?: Ballot
  decision?: Decision
  /** The label of the question that this one depends on. */
  parent?: GoldLabel<Question>
}

function standingOf(question: AskedQuestion, threshold: number, parent?: GoldLabel): Standing {
  const { screen, raters, unanimous, disagreement, central } = question
  if (!screen.complete) return 'waiting'
  // The final answer to the earlier question leads here, though that of most raters did not.
  if (parent && (raters === 0 || (raters === 1 && parent.standing === 'adjudicated'))) return 'disputed'
  if (raters < 2) return raters === 0 ? 'waiting' : 'single'
  return unanimous || (central && disagreement < threshold) ? 'agreed' : 'disputed'
}

function leadsTo({ criterion }: AskedQuestion, { question, answer }: GoldLabel): boolean {
  const setting = { source: null, output: '', all: answer! }
  return kindOf(question.criterion).verdict(answer![0], criterion.onlyIf!, setting) === 'right'
}

/**
 * The labels of one screen. A dependent question has one only if the final answer to the earlier question leads to it,
 * so that the labels of a text never contradict each other.
 */
export function labelsOf<Question extends AskedQuestion>(
  questions: Question[],
  revisionsOf: Revisions,
  threshold: number,
): GoldLabel<Question>[] {
  const labels: GoldLabel<Question>[] = []
  for (const question of questions) {
    const { criterion, unitIds, raters } = question
    const { onlyIf } = criterion
    const parent =
      onlyIf &&
      labels.findLast(
        ({
          question: {
            criterion,
            unitIds: [unit],
          },
        }) => criterion.name === onlyIf.criterion && unit === unitIds[0],
      )
    const decision = revisionsOf(question).at(-1)
    if (raters === 0 && !decision && criterion.kind === 'text' && !criterion.required) continue
    if (onlyIf && !parent?.answer) {
      if (parent && raters > 0) labels.push({ question, standing: 'waiting', parent })
    } else if (parent && !leadsTo(question, parent)) {
      continue
    } else if (decision) {
      labels.push({ question, standing: 'adjudicated', answer: decidedAnswer(decision, question), decision, parent })
    } else {
      const standing = standingOf(question, threshold, parent)
      const settled = standing === 'agreed' || standing === 'single'
      labels.push({ question, standing, answer: settled ? question.central : undefined, parent })
    }
  }
  return labels
}

/** A rater was excluded, withdrew, corrected an answer or was replaced since the decision, which stands all the same. */
export const ratingsChanged = ({ decision, question }: GoldLabel): boolean =>
  decision !== undefined && decision.basis !== question.basis

/** Of a question that too few raters were asked, it is the disagreement on the earlier one. */
export const disagreementOf = ({ question, parent }: GoldLabel): number =>
  question.raters < 2 && parent ? disagreementOf(parent) : question.disagreement

export function countStandings(labels: GoldLabel[]): Record<Standing, number> {
  const counts = { adjudicated: 0, agreed: 0, single: 0, disputed: 0, waiting: 0 }
  for (const { standing } of labels) counts[standing]++
  return counts
}
