import { sample } from 'simple-statistics'
import { seededRandom } from '@/core/random'
import { bareScale } from '../../ratings/criterion'
import type { Evaluation, Unit } from '../../ratings/evaluation'
import { metricColumn } from '../../ratings/metric-column'

export interface World {
  sources: number
  /** Each system's true quality, on a scale where an output's own varies by 0.6. */
  systems: number[]
}

const LENIENCY = [-0.45, -0.2, -0.05, 0.1, 0.25, 0.35]
const RATERS_PER_SOURCE = 3
/** About 3, 6, 13, 26 and 52 of a hundred ratings fall on the five points. */
const CUTS = [-2.05, -1.45, -0.85, -0.05]

/**
 * Simulated, skewed ratings by 3 of 6 raters, with two metrics that follow quality equally well. A source, an output,
 * a rater and chance each move a rating, so that ratings of one source depend on each other as real ones do.
 */
export function simulate({ sources, systems }: World, ...seed: (string | number)[]): Evaluation {
  const random = seededRandom('simulate', ...seed)
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random())
  const units: Unit[] = []
  const [unit, rater, score]: number[][] = [[], [], []]
  const metrics = ['first', 'second'].map((name) => metricColumn(name, sources * systems.length))
  for (let source = 0; source < sources; source++) {
    const ease = 0.55 * normal()
    const panel = sample([...LENIENCY.keys()], RATERS_PER_SOURCE, random)
    const quirks = metrics.map(() => 0.5 * normal())
    systems.forEach((level, system) => {
      const quality = level + ease + 0.6 * normal()
      for (const who of panel) {
        const impression = quality + LENIENCY[who] + 0.65 * normal()
        unit.push(units.length)
        rater.push(who)
        score.push(1 + CUTS.filter((cut) => impression > cut).length)
      }
      // Both metrics favour every other system a little, so that they do not rank the systems as people do.
      metrics.forEach(
        ({ values }, at) => (values[units.length] = quality + 0.3 * (system % 2) + quirks[at] + 0.8 * normal()),
      )
      units.push({ item: String(source).padStart(8, '0'), systems: [`S${String(system + 1).padStart(2, '0')}`] })
    })
  }
  return {
    about: { title: 'Simulation', notes: [] },
    criteria: [{ ...bareScale('quality', [1, 5]), label: 'Quality' }],
    raters: LENIENCY.map((_, who) => ({ name: `R${who + 1}`, simulated: true })),
    units,
    ratings: {
      criterion: new Int32Array(unit.length),
      unit: new Int32Array(unit),
      rater: new Int32Array(rater),
      score: new Float64Array(score),
      detail: [],
    },
    metrics,
  }
}
