import { byName, type Evaluation } from '../ratings/evaluation'
import type { Report } from './report'
import { systemScorer } from './system-scorer'

/** Each system's automatic scores over the given units. */
export function scoreSystems({ units, metrics }: Evaluation, rated: Iterable<number>): Report['systems'] {
  const unitsOf = new Map<string, number[]>()
  for (const unit of [...rated].sort((a, b) => a - b)) {
    for (const system of units[unit].systems) (unitsOf.get(system) ?? unitsOf.set(system, []).get(system)!).push(unit)
  }
  const scorers = metrics.map(systemScorer)
  return [...unitsOf.keys()].sort(byName).map((system) => {
    const own = unitsOf.get(system)!
    const scores = metrics.map(({ name, values }, at) => {
      const { width, shares, score } = scorers[at]
      const scored = own.filter((unit) => !Number.isNaN(values[unit]))
      const sums = new Float64Array(width).map((_, count) =>
        scored.reduce((sum, unit) => sum + shares[unit * width + count], 0),
      )
      return [name, scored.length > 0 ? score(sums, scored.length) : null]
    })
    return { system, n: own.length, scores: Object.fromEntries(scores) }
  })
}
