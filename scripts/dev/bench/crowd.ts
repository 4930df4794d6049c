import { seededRandom } from '@/core/random'
import { analyze } from '@/lib/analysis/analyze'
import { simulate } from '@/lib/analysis/testing/simulate'
import { analysisOptions } from '@/lib/ratings/analysis-options'
import type { Evaluation } from '@/lib/ratings/evaluation'

/** Simulated ratings of 100 texts, each of them by every rater. */
function crowd(raters: number): Evaluation {
  const few = simulate({ sources: 100, systems: [0] }, 'crowd')
  const random = seededRandom('crowd', raters)
  const column = (value: (unit: number, rater: number) => number) =>
    Int32Array.from({ length: 100 * raters }, (_, row) => value(Math.floor(row / raters), row % raters))
  return {
    ...few,
    raters: Array.from({ length: raters }, (_, rater) => ({ name: `R${rater + 1}`, simulated: true })),
    ratings: {
      criterion: column(() => 0),
      unit: column((unit) => unit),
      rater: column((_, rater) => rater),
      score: Float64Array.from(column((unit) => 1 + (unit % 3) + Math.floor(3 * random()))),
      detail: [],
    },
  }
}

function cpuSeconds(evaluation: Evaluation, resamples: number): number {
  const before = process.cpuUsage()
  analyze(evaluation, analysisOptions.parse({ resamples }))
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1e6
}

/** How the cost of an analysis grows with the raters of each text. Pairs of raters grow ninefold here. */
export function crowdGrowth(resamples: number): string {
  const [hundred, threeHundred] = [100, 300].map((raters) => cpuSeconds(crowd(raters), resamples))
  return `100 simulated texts take ${hundred.toFixed(1)} CPU seconds with 100 raters each and ${threeHundred.toFixed(1)} with 300, which is ${(threeHundred / hundred).toFixed(1)} times as much`
}
