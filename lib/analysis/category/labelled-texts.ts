import type { AnalysisOptions } from '../../ratings/analysis-options'
import { byName, type Evaluation } from '../../ratings/evaluation'
import { answeredUnits, type AnsweredUnit } from '../answered-units'
import type { Coded } from '../nominal-agreement'

export interface LabelledText extends AnsweredUnit, Coded {
  /** By the number of a label, how many raters chose it. Labels that nobody chose are left out. */
  chosen: Map<number, number>
}

export interface Labelling {
  labels: string[]
  /** The different answers, each as the numbers of its labels. A text's `values` are places in this list. */
  answers: number[][]
  texts: LabelledText[]
}

/** One criterion's labels as numbers: the question's own in its order, and then any others that were given. */
export function labelledTexts(
  evaluation: Evaluation,
  criterion: number,
  choices: string[],
  options: Pick<AnalysisOptions, 'excluded'>,
): Labelling {
  const { ratings } = evaluation
  const labelsIn = (row: number) => ratings.detail[row]?.labels ?? []
  const given = new Set<string>()
  ratings.criterion.forEach((own, row) => own === criterion && labelsIn(row).forEach((label) => given.add(label)))
  const labels = [...new Set([...choices, ...[...given].sort(byName)])]
  const numbers = new Map(labels.map((label, number) => [label, number]))

  // Single labels come first, so that with one label to an answer, a value is the number of its label.
  const answers = labels.map((_, label) => [label])
  const places = new Map(answers.map((answer, place) => [answer.join(), place]))
  const texts = answeredUnits(evaluation, criterion, options).map((text) => {
    const chosen = new Map<number, number>()
    const values = text.rows.map((row) => {
      const answer = [...new Set(labelsIn(row))].map((label) => numbers.get(label)!).sort((a, b) => a - b)
      for (const label of answer) chosen.set(label, (chosen.get(label) ?? 0) + 1)
      if (!places.has(answer.join())) places.set(answer.join(), answers.push(answer) - 1)
      return places.get(answer.join())!
    })
    return { ...text, raters: text.rows.map((row) => ratings.rater[row]), values, chosen }
  })
  return { labels, answers, texts }
}

export const shareOf = ({ chosen, values }: LabelledText, label: number): number =>
  (chosen.get(label) ?? 0) / values.length
