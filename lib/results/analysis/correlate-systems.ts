import { bootstrap, type Resampling } from '../../stats/bootstrap'
import { eachOnce, type Outcome, type Weights } from '../../stats/estimate'
import { kendall } from '../../stats/kendall'
import { pairedSample } from '../../stats/paired-sample'
import { pairwiseAccuracy } from '../../stats/pairwise-accuracy'
import { pearson } from '../../stats/pearson'
import { shareInOrder } from '../../stats/share-in-order'
import { spearman } from '../../stats/spearman'
import type { MetricColumn } from '../evaluation/evaluation'
import type { CriterionPanel } from './criterion-panel'
import type { Correlation } from './report'
import { systemScorer } from './system-scorer'

/** Beyond this, comparing every two systems in every resample takes too long, and accuracy has no interval. */
const MOST_SYSTEMS_PAIRED = 100

const names = { x: "the systems' score", y: "the systems' mean rating", rows: 'systems' }

/** Each system's score and mean rating, on its texts that have both, under weights on the sources. */
export function systemPoints({ panel, means, systems, outputs }: CriterionPanel, metric: MetricColumn) {
  const { width, shares, score } = systemScorer(metric)
  const rows = outputs.unit
    .map((_, row) => row)
    .filter((row) => !Number.isNaN(metric.values[panel.unitId[outputs.unit[row]]]))
  const sums = new Float64Array(systems.length * width)
  const sumsOf = systems.map((_, system) => sums.subarray(system * width, (system + 1) * width))
  const [ratings, sizes] = [new Float64Array(systems.length), new Float64Array(systems.length)]

  return (weights: Weights) => {
    for (const totals of [sums, ratings, sizes]) totals.fill(0)
    for (let at = 0; at < rows.length; at++) {
      const unit = outputs.unit[rows[at]]
      const weight = weights[panel.source[unit]]
      if (weight === 0) continue
      const system = outputs.system[rows[at]]
      const from = panel.unitId[unit] * width
      for (let count = 0; count < width; count++) sums[system * width + count] += weight * shares[from + count]
      ratings[system] += weight * means[unit]
      sizes[system] += weight
    }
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
  const reversed = typeof tau === 'number' && tau < 0
  const turned = (scores: number[]) => scores.map((score) => (reversed ? -score : score))
  const accuracy = pairwiseAccuracy(turned(observed.scores), observed.human, observed.systems, resampling.random())
  const tooFew = { reason: 'there are no two systems to compare' }

  const estimates = bootstrap(data.panel.sources, n < 2 ? { ...resampling, resamples: 0 } : resampling, (weights) => {
    const { systems, scores, human } = pointsUnder(weights)
    const sample = pairedSample(scores, human, systems, names)
    const paired = 'calibration' in accuracy && n <= MOST_SYSTEMS_PAIRED && systems.length > 1
    const inOrder: Outcome = paired ? shareInOrder(turned(scores), human, accuracy.calibration.threshold) : tooFew
    return [pearson(sample, once), spearman(sample, once), kendall(sample, once), inOrder]
  })
  const unresampled = 'calibration' in accuracy && n > MOST_SYSTEMS_PAIRED ? accuracy.under(once) : undefined
  return {
    metric: metric.name,
    level: 'system',
    n,
    pearson: estimates[0],
    spearman: estimates[1],
    kendall: estimates[2],
    accuracy: typeof unresampled === 'number' ? { value: unresampled, ci: null } : estimates[3],
    ties: 'reason' in accuracy ? undefined : { ...accuracy.calibration, reversed },
  }
}
