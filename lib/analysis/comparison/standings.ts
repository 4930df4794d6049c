import { byName } from '../../ratings/evaluation'
import { bradleyTerry, type BradleyTerry, type NoStrengths } from '../../stats/bradley-terry'
import type { Estimate } from '../../stats/estimate'
import { listOf } from '../../stats/format'
import { holm } from '../../stats/holm'
import { tieKey } from '../../stats/levels'
import { rankGroups } from '../../stats/rank-groups'
import { ShareTally } from '../../stats/share-tally'
import { groupLetter, MOST_SYSTEMS_TESTED, SIGNIFICANCE } from '../compare-systems'
import type { SystemPair } from '../judged-pairs'
import type { HeadToHead, Standing } from '../kind-reports'

/** Two systems that met on fewer sources than this are compared by their strengths, which use all the other pairs. */
const ENOUGH_MEETINGS = 10

class Score {
  readonly rate = new ShareTally()
  readonly record = { wins: 0, losses: 0, ties: 0 }

  add({ source, weight }: SystemPair, outcome: number): void {
    this.rate.add(source, outcome, weight)
    this.record[outcome === 1 ? 'wins' : outcome === 0 ? 'losses' : 'ties']++
  }
}

/** Each system's record from the strongest down, and a test of every two. */
export function standings(
  pairs: SystemPair[],
  withIntervals: boolean,
): { systems: Standing[]; comparisons: HeadToHead[] } {
  const names = [...new Set(pairs.flatMap(({ a, b }) => [a, b]))].sort(byName)
  if (names.length === 0) return { systems: [], comparisons: [] }
  const numbers = new Map(names.map((name, number) => [name, number]))
  const games = pairs.map(({ source, a, b, outcome, weight }) => {
    return { source, a: numbers.get(a)!, b: numbers.get(b)!, outcome, weight }
  })
  const scores = names.map(() => new Score())
  games.forEach(({ a, b, outcome }, at) => {
    scores[a].add(pairs[at], outcome)
    scores[b].add(pairs[at], 1 - outcome)
  })

  const fit = bradleyTerry(names.length, games)
  const strengthOf = (system: number): Estimate => {
    if (!('strengths' in fit)) return { value: null, reason: whyNoStrengths(fit, names) }
    return { value: fit.strengths[system], ci: withIntervals ? fit.contrast(system).ci : null }
  }
  const order = ({ strength, winRate }: Standing) => tieKey(strength.value ?? winRate.value ?? 0)
  const ranked = scores
    .map(({ rate, record }, number): Standing => {
      const winRate = rate.estimate(withIntervals)
      const [system, strength] = [names[number], strengthOf(number)]
      return { system, ...record, n: rate.n, sources: rate.sources, winRate, bestWorst: bestWorstOf(winRate), strength }
    })
    .sort((a, b) => order(b) - order(a) || byName(a.system, b.system))

  const bestCovered = new Set(
    ranked
      .filter(({ sources }) => sources > 1)
      .sort((a, b) => b.sources - a.sources || byName(a.system, b.system))
      .slice(0, MOST_SYSTEMS_TESTED),
  )
  const tested = ranked.filter((standing) => bestCovered.has(standing))
  const comparisons = headToHead(tested, pairs, 'strengths' in fit ? fit : undefined, numbers)
  return { systems: comparisons.length > 0 ? withRanks(ranked, tested, comparisons) : ranked, comparisons }
}

function bestWorstOf(winRate: Estimate): Estimate {
  if (winRate.value === null) return winRate
  const { value, ci } = winRate
  return { value: 200 * value - 100, ci: ci && [200 * ci[0] - 100, 200 * ci[1] - 100] }
}

function whyNoStrengths(obstacle: NoStrengths, names: string[]): string {
  const named = (systems: number[]) =>
    listOf(
      systems.map((system) => names[system]),
      4,
    )
  return 'apart' in obstacle
    ? `the comparisons do not connect ${named(obstacle.apart)} to the other systems`
    : `${named(obstacle.unbeaten)} never lost to or tied with the other systems, so no finite strength fits`
}

function headToHead(
  tested: Standing[],
  pairs: SystemPair[],
  fit: BradleyTerry | undefined,
  numbers: Map<string, number>,
): HeadToHead[] {
  const places = new Map(tested.map(({ system }, place) => [system, place]))
  const meetings = tested.map(() => tested.map(() => new Score()))
  for (const pair of pairs) {
    const [a, b] = [places.get(pair.a), places.get(pair.b)]
    if (a === undefined || b === undefined) continue
    meetings[Math.min(a, b)][Math.max(a, b)].add(pair, a < b ? pair.outcome : 1 - pair.outcome)
  }
  const chanceOf = (gap: number) => 1 / (1 + Math.exp(-gap))
  const tests = tested.flatMap((a, i) =>
    tested.slice(i + 1).flatMap((b, after): Omit<HeadToHead, 'pHolm' | 'significant'>[] => {
      const { rate, record } = meetings[i][i + 1 + after]
      const both = { a: a.system, b: b.system, ...record, sources: rate.sources }
      const enough = rate.sources >= Math.min(ENOUGH_MEETINGS, a.sources, b.sources)
      // With so few sources in all, the spread of a strength is too unsure to test by.
      const fitted = !enough && Math.min(a.sources, b.sources) >= ENOUGH_MEETINGS
      const gap = fitted ? fit?.contrast(numbers.get(a.system)!, numbers.get(b.system)!) : undefined
      if (gap?.ci && gap.p !== null) {
        const [winRate, low, high] = [gap.value, ...gap.ci].map(chanceOf)
        return [{ ...both, test: 'indirect', winRate, ci: [low, high], p: gap.p }]
      }
      const counted = rate.estimate(true)
      if (counted.value === null) return []
      return [{ ...both, test: 'direct', winRate: counted.value, ci: counted.ci, p: rate.againstHalf() }]
    }),
  )
  return holm(tests.map(({ p }) => p)).map((pHolm, at) => ({ ...tests[at], pHolm, significant: pHolm < SIGNIFICANCE }))
}

function withRanks(ranked: Standing[], tested: Standing[], comparisons: HeadToHead[]): Standing[] {
  const names = tested.map(({ system }) => system)
  const beats = names.map(() => new Set<number>())
  for (const { a, b, winRate, significant } of comparisons) {
    // A system can be the stronger overall, and still lose to this one.
    const [winner, loser] = winRate > 0.5 ? [a, b] : [b, a]
    if (significant) beats[names.indexOf(winner)].add(names.indexOf(loser))
  }
  const groups = rankGroups(names.length, (a, b) => beats[a].has(b) || beats[b].has(a))
  return ranked.map((standing) => {
    const at = tested.indexOf(standing)
    if (at < 0) return standing
    const above = beats.filter((losers) => losers.has(at)).length
    return { ...standing, rank: [1 + above, names.length - beats[at].size], groups: groups[at].map(groupLetter) }
  })
}
