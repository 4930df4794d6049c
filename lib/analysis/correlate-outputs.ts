import type { MetricColumn } from '../ratings/evaluation'
import { bootstrap, type Resampling } from '../stats/bootstrap'
import { eachOnce } from '../stats/estimate'
import { kendall } from '../stats/kendall'
import { pairedSample } from '../stats/paired-sample'
import { pairwiseAccuracy } from '../stats/pairwise-accuracy'
import { pearson } from '../stats/pearson'
import { widenedIfFlat } from '../stats/flat-share'
import { spearman } from '../stats/spearman'
import type { CriterionPanel } from './criterion-panel'
import { isReversed } from './is-reversed'
import type { Correlation } from './report'
import { scoredRows } from './scored-rows'

/** A metric against the mean rating, text by text. A text that systems share counts once. */
export function correlateOutputs(data: CriterionPanel, metric: MetricColumn, resampling: Resampling): Correlation {
  const { sources } = data.panel
  const {
    source,
    human,
    scores: [scores],
  } = scoredRows(data, metric)
  const sample = pairedSample(scores, human, source)
  const reversed = isReversed(kendall(sample, eachOnce(sources)), metric, data)
  const accuracy = pairwiseAccuracy(
    reversed ? scores.map((score) => -score) : scores,
    human,
    source,
    resampling.random(),
  )

  const scoredSources = new Set(source).size
  const estimates = bootstrap(
    sources,
    resampling,
    (weights) => [
      pearson(sample, weights),
      spearman(sample, weights),
      kendall(sample, weights),
      'reason' in accuracy ? accuracy : accuracy.under(weights),
    ],
    () => scoredSources,
  )
  return {
    metric: metric.name,
    level: 'output',
    n: sample.size,
    pearson: estimates[0],
    spearman: estimates[1],
    kendall: estimates[2],
    accuracy: widenedIfFlat(estimates[3], scoredSources),
    ties: 'reason' in accuracy ? undefined : { ...accuracy.calibration, reversed },
  }
}
