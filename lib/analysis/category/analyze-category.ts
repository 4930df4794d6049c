import type { AnalysisOptions } from '../../ratings/analysis-options'
import { publishCriterion, publishedCategory } from '../../ratings/criterion'
import type { Evaluation } from '../../ratings/evaluation'
import type { Resampling } from '../../stats/bootstrap'
import { sampleOf } from '../answered-units'
import { leavesRatingsOut } from '../count-answers'
import type { CategoryReport } from '../kind-reports'
import { agreeingShares, tallyOf } from '../nominal-agreement'
import { alphaByLabel, confusions, labelAgreement } from './label-agreement'
import { labelMetrics } from './label-metrics'
import { labelShares, shareTests } from './label-shares'
import { labelledTexts, type Labelling } from './labelled-texts'

/** Every statistic of a criterion on which raters chose labels. */
export function analyzeCategory(
  evaluation: Evaluation,
  criterion: number,
  options: AnalysisOptions,
  resampling: Resampling,
): CategoryReport {
  const { name, ...wording } = publishedCategory.parse(publishCriterion(evaluation.criteria[criterion]))
  const { several } = wording
  const choices = wording.choices.map(({ label }) => label)
  const labelling = labelledTexts(evaluation, criterion, choices, options)
  const { labels, texts } = labelling
  const resultsOf = (some: Labelling) => ({
    agreement: labelAgreement(some, several, resampling),
    systems: labelShares(some, resampling.resamples > 0),
  })
  const alphas = alphaByLabel(labelling, resampling)
  const agreeing = agreeingShares(texts, evaluation.raters, resampling)

  return {
    criterion: name,
    ...wording,
    sample: sampleOf(evaluation, texts),
    lead: several ? 'alpha-masi' : 'alpha-nominal',
    ...resultsOf(labelling),
    labels: labels.map((label, at) => ({
      label,
      chosen: texts.reduce((sum, { chosen }) => sum + (chosen.get(at) ?? 0), 0),
      alpha: alphas[at],
    })),
    confusions: confusions(labelling),
    comparisons: shareTests(labelling, several),
    raters: [...tallyOf(texts.flatMap(({ raters }) => raters))]
      .sort(([a], [b]) => a - b)
      .map(([rater, ratings]) => ({ rater: evaluation.raters[rater].name, ratings, agreeing: agreeing[rater] })),
    ...labelMetrics(labelling, evaluation.metrics, resampling),
    ...(leavesRatingsOut(evaluation, options) && {
      withExcluded: resultsOf(labelledTexts(evaluation, criterion, choices, { excluded: 'include' })),
    }),
  }
}
