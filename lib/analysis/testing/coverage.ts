import { analysisOptions } from '../../ratings/analysis-options'
import type { Estimate } from '../../stats/estimate'
import { analyze } from '../analyze'
import { correlationNames, scaleResults, type ScaleReport } from '../report'
import { simulate, type World } from './simulate'

export interface Trial {
  studies: number
  resamples: number
  /** The truth is the value in one study of this many sources. */
  truthSources: number
  seed: number
}

function resultsOf(world: World, resamples: number, ...seed: (string | number)[]): ScaleReport {
  return scaleResults(analyze(simulate(world, ...seed), analysisOptions.parse({ resamples }))).criteria[0]
}

function estimatesOf({ agreement, systems, correlations }: ScaleReport): Map<string, Estimate> {
  return new Map([
    ...Object.entries(agreement).map(([name, result]) => [`agreement: ${name}`, result] as const),
    ...systems.map(({ system, mean, ci }) => [`mean: ${system}`, { value: mean, ci }] as const),
    ...correlations
      .filter(({ metric }) => metric === 'first')
      .flatMap((row) => correlationNames.map((name) => [`${row.level}: ${name}`, row[name]] as const)),
  ] as [string, Estimate][])
}

/**
 * Simulates many studies of one world. Gives how often each interval held the truth, and how often each test found a
 * difference that is not there: between systems of equal quality, and between the two metrics.
 */
export function coverage(world: World, { studies, resamples, truthSources, seed }: Trial) {
  const truth = estimatesOf(resultsOf({ ...world, sources: truthSources }, 0, 'truth', seed))
  const covered = new Map<string, number>()
  const rejected = new Map<string, number>()
  const tally = (shares: Map<string, number>, name: string, hit: boolean) =>
    shares.set(name, (shares.get(name) ?? 0) + Number(hit) / studies)
  const levelOf = (system: string) => world.systems[Number(system.slice(1)) - 1]

  for (let study = 0; study < studies; study++) {
    const results = resultsOf(world, resamples, study, seed)
    for (const [name, result] of estimatesOf(results)) {
      const { value } = truth.get(name)!
      if (value === null) continue
      // Without an interval, the value itself must be right.
      const ci = result.value === null ? null : (result.ci ?? [result.value, result.value])
      tally(covered, name, ci !== null && ci[0] - 1e-9 <= value && value <= ci[1] + 1e-9)
    }
    const equals = results.comparisons.filter(({ a, b }) => levelOf(a) === levelOf(b))
    for (const { a, b, p } of equals) tally(rejected, `systems: ${[a, b].sort().join(' and ')}`, p < 0.05)
    if (equals.length > 0)
      tally(
        rejected,
        'systems: any, after Holm',
        equals.some(({ significant }) => significant),
      )
    for (const { statistic, p } of results.metricComparisons) tally(rejected, `metrics: ${statistic}`, p < 0.05)
  }
  return { covered, rejected }
}
