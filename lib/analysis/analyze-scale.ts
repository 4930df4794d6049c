import type { AnalysisOptions } from '../ratings/analysis-options'
import { publishScale } from '../ratings/criterion'
import { asScale } from '../ratings/as-scale'
import { agreement } from '../stats/agreement'
import { binsOf } from '../stats/bins'
import type { Resampling } from '../stats/bootstrap'
import { pairableSources } from '../stats/pairable-sources'
import type { Panel } from '../stats/panel'
import { raterPairs } from '../stats/rater-pairs'
import { compareMetrics } from './compare-metrics'
import { compareSystems } from './compare-systems'
import { correlateOutputs } from './correlate-outputs'
import { correlateSystems } from './correlate-systems'
import { criterionPanel, type Slice } from './criterion-panel'
import { describeRaters } from './describe-raters'
import { measureSpread } from './measure-spread'
import { replaceRater } from './replace-rater'
import type { ScaleReport } from './report'
import { systemMeans } from './system-means'

/** Every statistic of one criterion that is a scale. `step` is called as each slow part ends. */
export function analyzeScale(
  evaluation: Slice,
  criterion: number,
  options: AnalysisOptions,
  resampling: Resampling,
  step: () => void,
): ScaleReport {
  const { name, ...wording } = publishScale(asScale(evaluation.whole ?? evaluation, criterion))
  const { metrics } = evaluation
  const data = criterionPanel(evaluation, criterion, options)
  const { panel } = data
  const pairs = raterPairs(panel)
  const { raters, raterPairs: matrix } = describeRaters(panel, pairs, evaluation.raters)
  const { systems, comparisons } = compareSystems(data, systemMeans(data, resampling))
  const bins = binsOf(panel)
  const coefficients = agreement(panel, resampling, pairs)
  step()
  return {
    criterion: name,
    ...wording,
    ...(panel.decimals && { decimals: wording.decimals || 1 }),
    sample: {
      sources: panel.sources,
      units: panel.units,
      raters: raters.length,
      ratings: panel.score.length,
      pairableSources: pairableSources(panel),
      ratersPerUnit: ratersPerUnit(panel),
    },
    // A slider's points are distances; a few worded points are only an order.
    lead: panel.decimals || bins.some(([low, high]) => high > low) ? 'alpha-interval' : 'alpha-ordinal',
    agreement: coefficients,
    systems,
    bins,
    comparisons,
    raters,
    raterPairs: matrix,
    correlations: metrics.flatMap((metric) => {
      const levels = [correlateOutputs(data, metric, resampling), correlateSystems(data, metric, resampling)]
      step()
      return levels
    }),
    metricComparisons: compareMetrics(data, metrics, resampling),
    replacement: replaceRater(data, metrics, resampling),
    spread: options.normalize === 'none' ? measureSpread(data, comparisons) : null,
  }
}

function ratersPerUnit({ firstRating }: Panel): [number, number] {
  const sizes = firstRating
    .slice(1)
    .map((end, unit) => end - firstRating[unit])
    .sort()
  return [sizes[0] ?? 0, sizes.at(-1) ?? 0]
}
