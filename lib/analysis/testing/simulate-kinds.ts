import { sample } from 'simple-statistics'
import { usualSeverities } from '@/core/questions/spans'
import { seededRandom } from '@/core/random'
import type { RatedCriterion } from '../../ratings/criterion'
import type { Detail, Evaluation, RatedSpan, Unit } from '../../ratings/evaluation'
import { metricColumn } from '../../ratings/metric-column'
import type { World } from './simulate'

export interface KindsWorld extends World {
  /** Which outputs of a source are compared: every two, each with the first system's, or two drawn at random. */
  meetings: 'all' | 'baseline' | 'one'
}

const RATERS = 6
const RATERS_PER_SOURCE = 3
const OUTPUT = 'The old bridge was closed to cars after the flood.'
const labels = ['kept', 'unclear', 'changed']
const changes = ['words', 'order', 'tense']

const named = (name: string) => ({ name, label: name, question: '' })
const criteria: RatedCriterion[] = [
  { ...named('preference'), kind: 'comparison', form: 'pair', ties: true },
  { ...named('meaning'), kind: 'category', choices: labels.map((label) => ({ label })), several: false },
  { ...named('changes'), kind: 'category', choices: changes.map((label) => ({ label })), several: true },
  { ...named('errors'), kind: 'spans', severities: usualSeverities, categories: [], omissions: false },
]

/** About 76, 19 and 5 of a hundred answers. */
const labelOf = (impression: number) => labels[impression > -0.75 ? 0 : impression > -1.7 ? 1 : 2]

/**
 * Simulated comparisons, labels and error spans by 3 of 6 raters, with a numeric metric and a judge of the labels.
 * Each output has a quality of its own that all its raters see, so answers about one source depend on each other.
 */
export function simulateKinds({ sources, systems, meetings }: KindsWorld, ...seed: (string | number)[]): Evaluation {
  const random = seededRandom('simulate-kinds', ...seed)
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random())
  const units: Unit[] = []
  const rows: { criterion: number; rater: number; unit: number; score: number; detail: Detail }[] = []
  const [metric, judge] = ['metric', 'judge'].map((name) => metricColumn(name, sources * systems.length))
  const words: string[] = []
  const everyTwo = systems.flatMap((_, a) => systems.flatMap((_, b) => (a < b ? [[a, b]] : [])))

  for (let source = 0; source < sources; source++) {
    const [first, ease] = [units.length, 0.55 * normal()]
    const panel = sample([...Array(RATERS).keys()], RATERS_PER_SOURCE, random)
    const qualities = systems.map((level) => level + ease + 0.6 * normal())
    qualities.forEach((quality, system) => {
      const unit = first + system
      units.push({
        item: String(source).padStart(8, '0'),
        systems: [`S${String(system + 1).padStart(2, '0')}`],
        output: OUTPUT,
      })
      metric.values[unit] = quality + 0.8 * normal()
      words[unit] = labelOf(quality + 0.7 * normal())
      const changed = changes.map((_, change) => 0.4 - 0.7 * change + 0.5 * ease + normal())
      const faults = [0, 1, 2].map(() => ({ start: Math.floor(40 * random()), gravity: normal() - quality }))
      for (const rater of panel) {
        const spans = faults.flatMap(({ start, gravity }): RatedSpan[] => {
          const seen = gravity + 0.6 * normal()
          const { label, weight } = usualSeverities[Number(seen > 1.8)]
          return seen > 0.9
            ? [{ side: 'output', start, end: start + 3 + Math.floor(6 * random()), severity: label, weight }]
            : []
        })
        const chosen = changes.filter((_, change) => changed[change] + 0.6 * normal() > 0)
        rows.push(
          { criterion: 1, rater, unit, score: NaN, detail: { labels: [labelOf(quality + 0.65 * normal())] } },
          { criterion: 2, rater, unit, score: NaN, detail: { labels: chosen } },
          { criterion: 3, rater, unit, score: spans.reduce((sum, { weight }) => sum + weight, 0), detail: { spans } },
        )
      }
    })
    const met =
      meetings === 'one' ? sample(everyTwo, 1, random) : everyTwo.filter(([a]) => meetings === 'all' || a === 0)
    for (const pair of met) {
      for (const rater of panel) {
        const sides = random() < 0.5 ? pair : pair.toReversed()
        const gap = qualities[sides[0]] - qualities[sides[1]] + 0.15 + 0.9 * normal()
        const ranks = Math.abs(gap) < 0.25 ? [1, 1] : gap > 0 ? [1, 2] : [2, 1]
        sides.forEach((system, position) =>
          rows.push({
            criterion: 0,
            rater,
            unit: first + system,
            score: ranks[position],
            detail: { screen: pair.join(), position },
          }),
        )
      }
    }
  }
  return {
    about: { title: 'Simulation', notes: [] },
    criteria,
    raters: Array.from({ length: RATERS }, (_, who) => ({ name: `R${who + 1}`, simulated: true })),
    units,
    ratings: {
      criterion: Int32Array.from(rows, ({ criterion }) => criterion),
      rater: Int32Array.from(rows, ({ rater }) => rater),
      unit: Int32Array.from(rows, ({ unit }) => unit),
      score: Float64Array.from(rows, ({ score }) => score),
      detail: rows.map(({ detail }) => detail),
    },
    metrics: [metric, { ...judge, words }],
  }
}
