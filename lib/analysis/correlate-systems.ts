import type { MetricColumn } from '../ratings/evaluation'
import { bootstrap, type Resampling } from '../stats/bootstrap'
import { eachOnce, type Outcome, type Weights } from '../stats/estimate'
import { withoutFlatInterval } from '../stats/flat-share'
import { kendall } from '../stats/kendall'
import { pairedSample } from '../stats/paired-sample'
import { pairwiseAccuracy } from '../stats/pairwise-accuracy'
import { pearson } from '../stats/pearson'
import { shareInOrder } from '../stats/share-in-order'
import { spearman } from '../stats/spearman'
import type { CriterionPanel } from './criterion-panel'
import { isReversed } from './is-reversed'
import type { Correlation } from './report'
import { systemScorer } from './system-scorer'

/** Beyond this, comparing every two systems in every resample takes too long, and accuracy has no interval. */
const MOST_SYSTEMS_PAIRED = 100

const names = { x: "the systems' score", y: "the systems' mean rating", rows: 'systems' }

/** Adds each row's `width` values, times its source's weight, to its system's sums. */
function addRows(
  { unit, system, source }: Record<'unit' | 'system' | 'source', Int32Array>,
  weights: Weights,
  values: Float64Array,
  width: number,
  sums: Float64Array,
): void {
  for (let row = 0; row < unit.length; row++) {
    const weight = weights[source[row]]
    const from = unit[row] * width
    const to = system[row] * width
    for (let at = 0; at < width; at++) sums[to + at] += weight * values[from + at]
  }
}

/** Each system's score and mean rating, on its texts that have both, under weights on the sources. */
export function systemPoints({ panel, means, systems, outputs }: CriterionPanel, metric: MetricColumn) {
  const { width, shares, score } = systemScorer(metric)
  const rows = outputs.unit
    .map((_, row) => row)
    .filter((row) => !Number.isNaN(metric.values[panel.unitId[outputs.unit[row]]]))
  const byPanelUnit = {
    unit: rows.map((row) => outputs.unit[row]),
    system: rows.map((row) => outputs.system[row]),
    source: rows.map((row) => panel.source[outputs.unit[row]]),
  }
  const columns = { ...byPanelUnit, unit: byPanelUnit.unit.map((unit) => panel.unitId[unit]) }
  const sums = new Float64Array(systems.length * width)
  const sumsOf = systems.map((_, system) => sums.subarray(system * width, (system + 1) * width))
  const [ratings, sizes] = [new Float64Array(systems.length), new Float64Array(systems.length)]

  return (weights: Weights) => {
    for (const totals of [sums, ratings, sizes]) totals.fill(0)
    addRows(columns, weights, shares, width, sums)
    addRows(byPanelUnit, weights, means, 1, ratings)
    for (let row = 0; row < rows.length; row++) sizes[columns.system[row]] += weights[columns.source[row]]
    const present = systems.map((_, system) => system).filter((system) => sizes[system] > 0)
    return {
      systems: present,
      scores: present.map((system) => score(sumsOf[system], sizes[system])),
      human: present.map((system) => ratings[system] / sizes[system]),
    }
  }
}

/** A metric against the mean rating, system by system. The systems are fixed; only their sources are resampled. */
export function correlateSystems(data: CriterionPanel, metric: MetricColumn, resampling: Resampling): Correlation {
  const pointsUnder = systemPoints(data, metric)
  const once = eachOnce(data.systems.length)
  const observed = pointsUnder(eachOnce(data.panel.sources))
  const n = observed.systems.length

  const tau = kendall(pairedSample(observed.scores, observed.human, observed.systems, names), once)
  const reversed = isReversed(tau, metric, data)
  const turned = (scores: number[]) => scores.map((score) => (reversed ? -score : score))
  const accuracy = pairwiseAccuracy(turned(observed.scores), observed.human, observed.systems, resampling.random())
  const tooFew = { reason: 'there are no two systems to compare' }

  const resamples = n < 2 ? 0 : resampling.resamples
  const estimates = bootstrap(
    data.panel.sources,
    { ...resampling, resamples, caution: 'with-percentile' },
    (weights) => {
      const { systems, scores, human } = pointsUnder(weights)
      const sample = pairedSample(scores, human, systems, names)
      const paired = 'calibration' in accuracy && n <= MOST_SYSTEMS_PAIRED && systems.length > 1
      const inOrder: Outcome = paired ? shareInOrder(turned(scores), human, accuracy.calibration.threshold) : tooFew
      return [pearson(sample, once), spearman(sample, once), kendall(sample, once), inOrder]
    },
  )
  const unresampled = 'calibration' in accuracy && n > MOST_SYSTEMS_PAIRED ? accuracy.under(once) : undefined
  return {
    metric: metric.name,
    level: 'system',
    n,
    pearson: estimates[0],
    spearman: estimates[1],
    kendall: estimates[2],
    accuracy: typeof unresampled === 'number' ? { value: unresampled, ci: null } : withoutFlatInterval(estimates[3]),
    ties: 'reason' in accuracy ? undefined : { ...accuracy.calibration, reversed },
  }
}
