import { bcaInterval, type Caution } from './bca-interval'
import { eachOnce, withoutInterval, type Estimate, type Outcome, type Weights } from './estimate'

export interface Resampling {
  resamples: number
  caution?: Caution
  /** Starts the stream of random numbers afresh, so that every statistic of an analysis sees the same resamples. */
  random(): () => number
}

/** The jackknife leaves out this many groups of sources in turn, or each source if there are fewer. */
const JACKKNIFE_GROUPS = 100

/**
 * 95% intervals for several statistics at once, by drawing whole sources with replacement. `statistics` gets the
 * number of times each source was drawn. `sourcesBehind` is for statistics that rest on only some of the sources.
 */
export function bootstrap(
  sources: number,
  { resamples, random, caution }: Resampling,
  statistics: (weights: Weights) => Outcome[],
  sourcesBehind: (statistic: number) => number = () => sources,
): Estimate[] {
  const weights = eachOnce(sources)
  const observed = statistics(weights)
  if (resamples === 0 || sources < 2) return observed.map(withoutInterval)

  const collect = (rounds: number, setWeights: (round: number) => void) => {
    const values = observed.map((): number[] => [])
    for (let round = 0; round < rounds; round++) {
      setWeights(round)
      statistics(weights).forEach((outcome, index) => {
        if (typeof outcome === 'number') values[index].push(outcome)
      })
    }
    return values
  }
  const next = random()
  const replicates = collect(resamples, () => {
    weights.fill(0)
    for (let draw = 0; draw < sources; draw++) weights[Math.floor(next() * sources)]++
  })
  const groups = Math.min(sources, JACKKNIFE_GROUPS)
  const jackknife = collect(groups, (group) => {
    weights.fill(1)
    for (let source = group; source < sources; source += groups) weights[source] = 0
  })

  return observed.map((value, index) => {
    const behind = sourcesBehind(index)
    if (typeof value !== 'number' || behind < 2 || replicates[index].length < resamples / 2) {
      return withoutInterval(value)
    }
    return { value, ci: bcaInterval(value, replicates[index], jackknife[index], behind, caution) }
  })
}
