import type { AnalysisOptions } from '../../ratings/analysis-options'
import { publishCriterion, publishedText } from '../../ratings/criterion'
import type { Evaluation } from '../../ratings/evaluation'
import type { Resampling } from '../../stats/bootstrap'
import { analyzeScale } from '../analyze-scale'
import { answeredUnits, bySystem, sampleOf } from '../answered-units'
import { hasNumbers } from '../edit-rates'
import type { TextReport } from '../kind-reports'
import type { ScaleReport } from '../report'

/** Free answers are only counted. Corrections have their edit rates, which are analysed as a scale is. */
export function analyzeText(
  evaluation: Evaluation,
  criterion: number,
  options: AnalysisOptions,
  resampling: Resampling,
  step: () => void,
): TextReport | ScaleReport {
  if (hasNumbers(evaluation, criterion)) {
    const rates = analyzeScale(evaluation, criterion, options, resampling, step)
    return { ...rates, kind: 'correction', lead: 'alpha-interval' }
  }
  const { name, ...wording } = publishedText.parse(publishCriterion(evaluation.criteria[criterion]))
  const texts = answeredUnits(evaluation, criterion, options)
  return {
    criterion: name,
    ...wording,
    sample: sampleOf(evaluation, texts),
    systems: [...bySystem(texts)].map(([system, own]) => ({
      system,
      n: own.length,
      answers: own.reduce((sum, { rows }) => sum + rows.length, 0),
    })),
  }
}
