import { shuffle } from 'simple-statistics'
import type { MetricColumn } from '../ratings/evaluation'
import { bootstrap, type Resampling } from '../stats/bootstrap'
import { crossValidate } from '../stats/cross-validate'
import type { Estimate, Outcome, Weights } from '../stats/estimate'
import { pearsonOfSums } from '../stats/pearson-of-sums'
import { sourceSums } from '../stats/source-sums'
import { standardize } from '../stats/standardize'
import type { CriterionPanel } from './criterion-panel'
import type { ScaleReport, Replacement } from './report'

const FOLDS = 10
const LEAST_SOURCES = 10

/**
 * Can automatic scores replace people here? A combination of the metrics is fitted to some sources and predicts the
 * rest. A single rater is the bar, and to be fair to both, each is compared with the mean of the *other* raters.
 */
export function replaceRater(
  data: CriterionPanel,
  metrics: MetricColumn[],
  resampling: Resampling,
): ScaleReport['replacement'] {
  const { panel, means } = data
  if (metrics.length === 0) return { reason: 'no automatic scores were related to the ratings' }
  if (panel.sources < LEAST_SOURCES) return { reason: `cross-validation needs at least ${LEAST_SOURCES} rated sources` }
  const target = standardize(means)
  if (!target) return { reason: 'every text has the same mean rating' }
  const usable = metrics.flatMap(({ name, values }) => {
    const feature = standardize(means.map((_, unit) => values[panel.unitId[unit]]))
    return feature ? [{ name, feature }] : []
  })
  if (usable.length === 0) return { reason: 'no automatic score varies' }

  const foldOfSource = shuffle(
    Array.from({ length: panel.sources }, (_, source) => source % FOLDS),
    resampling.random(),
  )
  const { predictions, coefficients } = crossValidate(
    usable.map(({ feature }) => feature),
    target,
    panel.source.map((source) => foldOfSource[source]),
    FOLDS,
  )
  const [combination, rater, predicted, difference] = bootstrap(
    panel.sources,
    resampling,
    correlations(data, predictions),
  )
  return {
    n: panel.units,
    folds: FOLDS,
    combination,
    rater,
    metrics: predicted,
    difference,
    verdict: verdictOf(difference),
    weights: usable.map(({ name }, at) => ({ metric: name, weight: coefficients[at] })),
  }
}

function verdictOf(difference: Estimate): Replacement['verdict'] {
  if (difference.value === null) return 'no-second-rater'
  const [low, high] = difference.ci ?? [0, 0]
  return low > 0 ? 'metrics-better' : high < 0 ? 'rater-better' : 'undecided'
}

function correlations({ panel, means }: CriterionPanel, predictions: Float64Array): (weights: Weights) => Outcome[] {
  const { firstUnit, firstRating, value } = panel
  const origin = value[0]
  const totalsUnder = sourceSums(
    panel.sources,
    (source, add) => {
      const observe = (block: number, x: number, y: number) =>
        [1, x, y, x * x, y * y, x * y].forEach((amount, slot) => add(6 * block + slot, amount))
      for (let unit = firstUnit[source]; unit < firstUnit[source + 1]; unit++) {
        const size = firstRating[unit + 1] - firstRating[unit]
        observe(0, predictions[unit], means[unit] - origin)
        for (let rating = firstRating[unit]; size > 1 && rating < firstRating[unit + 1]; rating++) {
          const others = (means[unit] * size - value[rating]) / (size - 1) - origin
          observe(1, value[rating] - origin, others)
          observe(2, predictions[unit], others)
        }
      }
    },
    18,
  )
  const undefinedHere = { reason: 'too few texts have two ratings that vary' }
  return (weights) => {
    const totals = totalsUnder(weights)
    const [combination, rater, metrics] = [0, 6, 12].map((from) => pearsonOfSums(totals.subarray(from, from + 6)))
    const difference = rater === null || metrics === null ? null : metrics - rater
    return [
      combination ?? { reason: 'the combination never varies' },
      ...[rater, metrics, difference].map((r) => r ?? undefinedHere),
    ]
  }
}
