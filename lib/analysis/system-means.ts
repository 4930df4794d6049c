import { byName } from '../ratings/evaluation'
import { bootstrap, type Resampling } from '../stats/bootstrap'
import type { Interval } from '../stats/estimate'
import { tieKey } from '../stats/levels'
import type { Scale } from '../stats/panel'
import type { CriterionPanel } from './criterion-panel'
import type { SystemMean } from './report'

const MOST_SINGLE_POINTS = 11
const BINS = 10

/** Every point of a short scale, or ten stretches of a long one. */
export function binsOf([min, max]: Scale): Interval[] {
  const points = max - min + 1
  if (points <= MOST_SINGLE_POINTS) return Array.from({ length: points }, (_, step) => [min + step, min + step])
  const edge = (bin: number) => min + Math.floor((bin * points) / BINS)
  return Array.from({ length: BINS }, (_, bin) => [edge(bin), edge(bin + 1) - 1])
}

/** Each system's mean over its units of the unit's mean rating, from the highest down. */
export function systemMeans({ panel, means, systems, outputs }: CriterionPanel, resampling: Resampling): SystemMean[] {
  const bins = binsOf(panel.scale)
  const tallies = systems.map(() => ({ n: 0, sources: 0, counts: bins.map(() => 0) }))
  const latestSource = new Int32Array(systems.length).fill(-1)
  outputs.unit.forEach((unit, row) => {
    const system = outputs.system[row]
    const tally = tallies[system]
    tally.n++
    if (latestSource[system] !== panel.source[unit]) tally.sources++
    latestSource[system] = panel.source[unit]
    for (const score of panel.score.subarray(panel.firstRating[unit], panel.firstRating[unit + 1])) {
      tally.counts[bins.findIndex(([, high]) => score <= high)]++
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
        const weight = weights[panel.source[outputs.unit[row]]]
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
    .sort((a, b) => tieKey(b.mean) - tieKey(a.mean) || byName(a.system, b.system))
}
