import { seededRandom } from '@/core/random'
import type { AnalysisOptions } from '../ratings/analysis-options'
import type { Evaluation } from '../ratings/evaluation'
import { agreement } from '../stats/agreement'
import type { Resampling } from '../stats/bootstrap'
import { pairableSources } from '../stats/pairable-sources'
import type { Panel } from '../stats/panel'
import { raterPairs } from '../stats/rater-pairs'
import { compareMetrics } from './compare-metrics'
import { compareSystems } from './compare-systems'
import { correlateOutputs } from './correlate-outputs'
import { correlateSystems } from './correlate-systems'
import { counts, criterionPanel } from './criterion-panel'
import { describeRaters } from './describe-raters'
import { measureSpread } from './measure-spread'
import { noticesOf } from './notices'
import { replaceRater } from './replace-rater'
import type { CriterionReport, Report } from './report'
import { scoreSystems } from './score-systems'
import { binsOf, systemMeans } from './system-means'

export interface Scope {
  /** Relating metrics to ratings takes most of the time, and most pages show none of it. */
  correlate?: boolean
  onProgress?: (done: number, total: number) => void
}

/** Every statistic of an evaluation. It knows no database, and the same input gives the same report. */
export function analyze(
  evaluation: Evaluation,
  options: AnalysisOptions,
  { correlate = true, onProgress }: Scope = {},
): Report {
  const { about, units, ratings, metrics } = evaluation
  const resampling: Resampling = { resamples: options.resamples, random: () => seededRandom('analysis', options.seed) }
  const counted = counts(evaluation, options)
  const raters = evaluation.raters.map((rater) => ({ ...rater, ratings: 0 }))
  for (const rater of ratings.rater) raters[rater].ratings++
  const ratedUnits = ratings.unit.filter((_, row) => counted(row))
  const rated = new Set(ratedUnits)
  const systems = scoreSystems(evaluation, rated)

  let steps = 0
  const step = () => onProgress?.(++steps, evaluation.criteria.length * (metrics.length + 1))
  const report: Omit<Report, 'notices'> = {
    about,
    simulated: raters.some((rater) => rater.simulated && rater.ratings > 0),
    options,
    sample: {
      sources: new Set([...rated].map((unit) => units[unit].item)).size,
      units: rated.size,
      systems: systems.length,
      raters: new Set(ratings.rater.filter((_, row) => counted(row))).size,
      ratings: ratedUnits.length,
    },
    raters,
    metrics: metrics.map(({ name, label, signature, measures, more, counts, values }) => ({
      name,
      label,
      signature,
      measures,
      more,
      systemScore: counts ? 'corpus' : 'mean',
      n: values.reduce((n, value, unit) => n + Number(!Number.isNaN(value) && rated.has(unit)), 0),
    })),
    systems,
    criteria: evaluation.criteria.map((_, criterion) =>
      analyzeCriterion(correlate ? evaluation : { ...evaluation, metrics: [] }, criterion, options, resampling, step),
    ),
  }
  if (options.excluded === 'omit' && ratedUnits.length < ratings.unit.length) {
    report.withExcluded = evaluation.criteria.map(({ name }, criterion) => {
      const data = criterionPanel(evaluation, criterion, { ...options, excluded: 'include' })
      const { systems } = compareSystems(data, systemMeans(data, resampling))
      return { criterion: name, agreement: agreement(data.panel, resampling), systems }
    })
  }
  return { notices: noticesOf(report), ...report }
}

function analyzeCriterion(
  evaluation: Evaluation,
  criterion: number,
  options: AnalysisOptions,
  resampling: Resampling,
  step: () => void,
): CriterionReport {
  const { name, ...wording } = evaluation.criteria[criterion]
  const { metrics } = evaluation
  const data = criterionPanel(evaluation, criterion, options)
  const { panel } = data
  const pairs = raterPairs(panel)
  const { raters, raterPairs: matrix } = describeRaters(panel, pairs, evaluation.raters)
  const { systems, comparisons } = compareSystems(data, systemMeans(data, resampling))
  const bins = binsOf(panel.scale)
  const coefficients = agreement(panel, resampling, pairs)
  step()
  return {
    criterion: name,
    ...wording,
    sample: {
      sources: panel.sources,
      units: panel.units,
      raters: raters.length,
      ratings: panel.score.length,
      pairableSources: pairableSources(panel),
      ratersPerUnit: ratersPerUnit(panel),
    },
    // A slider's points are distances; a few worded points are only an order.
    lead: bins.some(([low, high]) => high > low) ? 'alpha-interval' : 'alpha-ordinal',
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
