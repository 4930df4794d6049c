import type { AnalysisOptions } from '../../ratings/analysis-options'
import type { Evaluation } from '../../ratings/evaluation'
import { criterionPanel } from '../criterion-panel'
import { hasNumbers } from '../edit-rates'
import { judgedPairs } from '../judged-pairs'

/** A number that one rater gave one system's output: a rating, a penalty, or 1, ½ or 0 for a win, a tie or a loss. */
export interface Verdict {
  unit: number
  system: string
  /** The system that it won or lost against. */
  rival?: string
  rater: number
  value: number
}

/** What counts of a criterion. Categories and texts give no numbers. */
export function listVerdicts(evaluation: Evaluation, criterion: number, options: AnalysisOptions): Verdict[] {
  if (evaluation.criteria[criterion].kind === 'comparison') {
    return judgedPairs(evaluation, criterion, options).systemPairs.flatMap(
      ({ a, b, first, second, outcome, rater = 0 }) => [
        { unit: first, system: a, rival: b, rater, value: outcome },
        { unit: second, system: b, rival: a, rater, value: 1 - outcome },
      ],
    )
  }
  if (!hasNumbers(evaluation, criterion)) return []
  const { panel, systems, outputs } = criterionPanel(evaluation, criterion, options)
  const verdicts: Verdict[] = []
  outputs.unit.forEach((unit, row) => {
    const system = systems[outputs.system[row]]
    for (let rating = panel.firstRating[unit]; rating < panel.firstRating[unit + 1]; rating++) {
      verdicts.push({ unit: panel.unitId[unit], system, rater: panel.rater[rating], value: panel.value[rating] })
    }
  })
  return verdicts
}
