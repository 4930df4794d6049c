import type { Question } from '@/core/questions/question'
import { seededRandom } from '@/core/random'
import type { AnalysisOptions } from '../ratings/analysis-options'
import type { Evaluation, MetricColumn } from '../ratings/evaluation'
import { agreement } from '../stats/agreement'
import type { Resampling } from '../stats/bootstrap'
import { analyzeScale } from './analyze-scale'
import { assist } from './assisted/assist'
import { samplingNotices } from './assisted/sampling-notices'
import { settleRounds } from './assisted/settle-rounds'
import { analyzeCategory } from './category/analyze-category'
import { compareSystems } from './compare-systems'
import { analyzeComparison } from './comparison/analyze-comparison'
import { answerRows } from './count-answers'
import { counts, criterionPanel } from './criterion-panel'
import { hasNumbers, withEditRates } from './edit-rates'
import { namedJudges, testJudges } from './judges/test-judges'
import { noticesOf } from './notices'
import type { CriterionReport, Report } from './report'
import { scoreSystems } from './score-systems'
import { describeColumns, requireSlicing } from './slices/column-values'
import { sliceEvaluation } from './slices/slice-evaluation'
import { analyzeSpans } from './spans/analyze-spans'
import { systemMeans } from './system-means'
import { analyzeText } from './text/analyze-text'

const analyses: Record<Question['kind'], (...input: Parameters<typeof analyzeScale>) => CriterionReport> = {
  scale: analyzeScale,
  category: analyzeCategory,
  comparison: analyzeComparison,
  spans: analyzeSpans,
  text: analyzeText,
}

const hasScores = ({ values }: MetricColumn) => values.some(Number.isFinite)

export interface Scope {
  /** Relating metrics to ratings takes most of the time, and most pages show none of it. */
  correlate?: boolean
  onProgress?: (done: number, total: number) => void
}

/** Every statistic of an evaluation. It knows no database, and the same input gives the same report. */
export function analyze(
  given: Evaluation,
  options: AnalysisOptions,
  { correlate = true, onProgress }: Scope = {},
): Report {
  const evaluation = withEditRates(given)
  const { about, units, ratings, metrics } = evaluation
  const resampling: Resampling = { resamples: options.resamples, random: () => seededRandom('analysis', options.seed) }
  const counted = counts(evaluation, options)
  const raters = evaluation.raters.map((rater) => ({ ...rater, ratings: 0 }))
  const answers = answerRows(evaluation)
  for (const row of answers) raters[ratings.rater[row]].ratings++
  const ratedUnits = ratings.unit.filter((_, row) => counted(row))
  const rated = new Set(ratedUnits)
  const systems = scoreSystems(evaluation, rated)

  // A mistyped name is refused before the slow work.
  namedJudges(evaluation, options.judge ?? [])
  const slicings = new Map(options.by?.map((typed) => requireSlicing(units, typed)).map((each) => [each.name, each]))
  const parts = [...slicings.values()].reduce((sum, { values }) => sum + values.length, 1)

  let steps = 0
  const step = () => onProgress?.(++steps, parts * evaluation.criteria.length * (metrics.length + 1))
  const criteriaOf = (part: Evaluation) =>
    part.criteria.map(({ kind }, criterion): CriterionReport => {
      const results = analyses[kind](correlate ? part : { ...part, metrics: [] }, criterion, options, resampling, step)
      const judges = testJudges(part, criterion, options)
      return judges ? { ...results, judges } : results
    })
  const report: Omit<Report, 'notices'> = {
    about,
    simulated: raters.some((rater) => rater.simulated && rater.ratings > 0),
    options,
    sample: {
      sources: new Set([...rated].map((unit) => units[unit].item)).size,
      units: rated.size,
      systems: systems.length,
      raters: new Set(ratings.rater.filter((_, row) => counted(row))).size,
      ratings: answers.filter(counted).length,
    },
    raters,
    metrics: metrics.map(({ name, label, signature, measures, more, counts, values, words }) => ({
      name,
      label,
      signature,
      measures,
      more,
      systemScore: counts ? 'corpus' : 'mean',
      n: values.reduce(
        (n, value, unit) => n + Number((!Number.isNaN(value) || words?.[unit] !== undefined) && rated.has(unit)),
        0,
      ),
    })),
    systems,
    criteria: criteriaOf(evaluation),
    columns: describeColumns(units),
  }
  if (options.excluded === 'omit' && ratedUnits.length < ratings.unit.length) {
    report.withExcluded = evaluation.criteria.flatMap(({ name }, criterion) => {
      if (!hasNumbers(evaluation, criterion)) return []
      const data = criterionPanel(evaluation, criterion, { ...options, excluded: 'include' })
      const { systems } = compareSystems(data, systemMeans(data, resampling))
      return { criterion: name, agreement: agreement(data.panel, resampling), systems }
    })
  }
  if (slicings.size > 0) {
    report.slices = [...slicings.values()].flatMap(({ name, values, valueOf }) =>
      values.flatMap((value) => {
        const slice = sliceEvaluation(evaluation, (unit) => valueOf(unit) === value)
        if (!slice.ratings.unit.some((_, row) => counts(slice, options)(row))) return []
        const criteria = criteriaOf(slice)
        // The pool's texts may all lack the column, and would then pass for those without a value.
        const canAssist =
          value !== '' && slice.metrics.every((metric, at) => hasScores(metric) || !hasScores(metrics[at]))
        return { column: name, value, criteria: canAssist ? assist(slice, options, criteria).criteria : criteria }
      }),
    )
  }
  const { notices, ...assisted } = assist(evaluation, options, report.criteria)
  const rounds = settleRounds(evaluation)
  return {
    notices: [...noticesOf(report), ...samplingNotices(evaluation, rounds), ...notices],
    ...report,
    ...assisted,
    ...(rounds && { rounds }),
  }
}
