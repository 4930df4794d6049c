import { mean } from 'simple-statistics'
import { byName } from '../ratings/evaluation'
import { compareMeans } from '../stats/compare-means'
import { holm } from '../stats/holm'
import { rankGroups } from '../stats/rank-groups'
import type { CriterionPanel } from './criterion-panel'
import type { Comparison, SystemMean } from './report'

export const SIGNIFICANCE = 0.05

/** Pairs grow with the square, and with thousands of them Holm's correction lets nothing through. */
export const MOST_SYSTEMS_TESTED = 50

/** a to z, then a2 to z2 and so on. */
export const groupLetter = (group: number) =>
  String.fromCharCode(97 + (group % 26)) + (group < 26 ? '' : Math.floor(group / 26) + 1)

/** Tests every two systems, and gives the tested ones their rank and letters. */
export function compareSystems(
  data: CriterionPanel,
  ranked: SystemMean[],
): { systems: SystemMean[]; comparisons: Comparison[] } {
  const bestCovered = ranked
    .filter(({ sources }) => sources > 1)
    .sort((a, b) => b.sources - a.sources || byName(a.system, b.system))
    .slice(0, MOST_SYSTEMS_TESTED)
  const tested = ranked.filter((system) => bestCovered.includes(system)).map(({ system }) => system)
  if (tested.length < 2) return { systems: ranked, comparisons: [] }

  const bySource = sourceMeans(data, tested)
  const tests = tested.flatMap((a, i) =>
    tested.slice(i + 1).flatMap((b) => {
      const test = compareMeans(bySource.get(a)!, bySource.get(b)!, data.sourceWeights)
      if ('reason' in test) return []
      return [{ a, b, ...test, ...(data.lowerIsBetter && { wins: test.losses, losses: test.wins }) }]
    }),
  )
  const comparisons = holm(tests.map(({ p }) => p)).map((pHolm, at) => ({
    ...tests[at],
    pHolm,
    significant: pHolm < SIGNIFICANCE,
  }))

  // On shared sources alone, the system with the worse mean can be the winner.
  const beats = tested.map(() => new Set<number>())
  for (const { a, b, difference, significant } of comparisons) {
    const [winner, loser] = (data.lowerIsBetter ? difference < 0 : difference > 0) ? [a, b] : [b, a]
    if (significant) beats[tested.indexOf(winner)].add(tested.indexOf(loser))
  }
  const groups = rankGroups(tested.length, (a, b) => beats[a].has(b) || beats[b].has(a))
  const systems = ranked.map((system): SystemMean => {
    const at = tested.indexOf(system.system)
    if (at < 0) return system
    const above = beats.filter((losers) => losers.has(at)).length
    return { ...system, rank: [1 + above, tested.length - beats[at].size], groups: groups[at].map(groupLetter) }
  })
  return { systems, comparisons }
}

function sourceMeans({ panel, means, systems, outputs }: CriterionPanel, wanted: string[]) {
  const result = new Map(wanted.map((system) => [system, new Map<number, number>()]))
  // Rows come source by source, and a system nearly always has one output for each.
  const outputsOfSource = systems.map((): number[] => [])
  outputs.unit.forEach((unit, row) => {
    const system = outputs.system[row]
    const own = result.get(systems[system])
    if (!own) return
    if (!own.has(panel.source[unit])) outputsOfSource[system] = []
    outputsOfSource[system].push(means[unit])
    own.set(panel.source[unit], mean(outputsOfSource[system]))
  })
  return result
}
