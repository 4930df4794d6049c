import { byName } from '../ratings/evaluation'
import { binOf, binsOf } from '../stats/bins'
import { bootstrap, type Resampling } from '../stats/bootstrap'
import { tieKey } from '../stats/levels'
import type { CriterionPanel } from './criterion-panel'
import type { SystemMean } from './report'

/** Each system's mean over its units of the unit's mean rating, from the best down. */
export function systemMeans(data: CriterionPanel, resampling: Resampling): SystemMean[] {
  const { panel, means, sourceWeights, systems, outputs, lowerIsBetter } = data
  const bins = binsOf(panel)
  const tallies = systems.map(() => ({ n: 0, sources: 0, counts: bins.map(() => 0) }))
  const latestSource = new Int32Array(systems.length).fill(-1)
  outputs.unit.forEach((unit, row) => {
    const system = outputs.system[row]
    const tally = tallies[system]
    tally.n++
    if (latestSource[system] !== panel.source[unit]) tally.sources++
    latestSource[system] = panel.source[unit]
    for (const score of panel.score.subarray(panel.firstRating[unit], panel.firstRating[unit + 1])) {
      tally.counts[binOf(bins, score)]++
    }
  })

  const absent = { reason: 'the system has no ratings' }
  const estimates = bootstrap(
    panel.sources,
    resampling,
    (weights) => {
      const sums = new Float64Array(systems.length)
      const sizes = new Float64Array(systems.length)
      for (let row = 0; row < outputs.unit.length; row++) {
        const source = panel.source[outputs.unit[row]]
        const weight = sourceWeights ? weights[source] * sourceWeights[source] : weights[source]
        sums[outputs.system[row]] += weight * means[outputs.unit[row]]
        sizes[outputs.system[row]] += weight
      }
      return systems.map((_, system) => (sizes[system] > 0 ? sums[system] / sizes[system] : absent))
    },
    (system) => tallies[system].sources,
  )
  return estimates
    .flatMap((estimate, at) =>
      estimate.value === null ? [] : [{ system: systems[at], mean: estimate.value, ci: estimate.ci, ...tallies[at] }],
    )
    .sort((a, b) => (lowerIsBetter ? -1 : 1) * (tieKey(b.mean) - tieKey(a.mean)) || byName(a.system, b.system))
}
