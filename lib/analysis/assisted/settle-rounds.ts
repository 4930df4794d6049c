import { mean } from 'simple-statistics'
import { analysisOptions } from '../../ratings/analysis-options'
import { byName, type Evaluation } from '../../ratings/evaluation'
import { compareMeans } from '../../stats/compare-means'
import { sequentialLevels } from '../../stats/sequential-levels'
import type { Rounds } from '../assisted-report'
import { SIGNIFICANCE } from '../compare-systems'
import { listVerdicts } from './list-verdicts'

/** On fewer sources, a t-test of ratings is not to be trusted with the small p-values that an early look needs. */
const LEAST_SOURCES = 8

const total = (values: number[]) => values.reduce((sum, value) => sum + value, 0)

/** A function that tests two systems on the sources of the first so many rounds. */
function lookAt(evaluation: Evaluation, criterion: number) {
  const sources = new Map<string, number>()
  const [roundOf, weights]: number[][] = [[], []]
  const values = new Map<string, Map<number, number[]>>()
  const lastRound = new Map<string, number>()
  // What is settled must not change with how the results are being viewed.
  for (const { unit, system, rival, value } of listVerdicts(evaluation, criterion, analysisOptions.parse({}))) {
    const { item, round = 1, chance = 1 } = evaluation.units[unit]
    const source = sources.get(item) ?? sources.size
    sources.set(item, source)
    roundOf[source] = round
    weights[source] = 1 / chance
    lastRound.set(system, Math.max(round, lastRound.get(system) ?? 0))
    const key = JSON.stringify([system, rival])
    const own = values.get(key) ?? values.set(key, new Map()).get(key)!
    own.set(source, [...(own.get(source) ?? []), value])
  }
  const pairwise = evaluation.criteria[criterion].kind === 'comparison'
  const means = new Map(
    [...values].map(([key, own]) => [key, [...own].map(([source, all]) => [source, mean(all)] as const)]),
  )
  const upTo = (round: number, system: string, rival: string) =>
    new Map(
      means.get(JSON.stringify([system, pairwise ? rival : undefined]))?.filter(([source]) => roundOf[source] <= round),
    )
  const test = (a: string, b: string, round: number) => {
    const [first, second] = [upTo(round, a, b), upTo(round, b, a)]
    if (Math.min(first.size, second.size) < LEAST_SOURCES) return undefined
    const result = compareMeans(first, second, weights)
    return 'reason' in result ? undefined : result
  }
  return { test, lastRound, roundOf }
}

/**
 * Which of a study's chosen comparisons its finished rounds have settled. The 5% of errors is spent over the looks
 * and shared among the open comparisons; one that is settled passes its share on, as in Holm's method (Maurer and
 * Bretz 2013). Undefined for a study without rounds.
 */
export function settleRounds(evaluation: Evaluation): Rounds | undefined {
  const { study } = evaluation.about
  const criterion = evaluation.criteria.findIndex(({ name }) => name === study?.rounds?.criterion)
  if (!study?.rounds || criterion < 0) return undefined
  const { planned, finished, seats, dropSettled } = study.rounds
  const rated = evaluation.criteria[criterion]
  const lowerIsBetter = rated.kind === 'scale' ? Boolean(rated.lowerIsBetter) : rated.kind !== 'comparison'
  const systems = study.systems.toSorted(byName)
  const chosen = study.rounds.comparisons?.length
    ? study.rounds.comparisons
    : systems.flatMap((a, at) => systems.slice(at + 1).map((b) => [a, b]))
  const unseen = { settledIn: null, better: null, sources: 0, difference: null, p: null, level: null }
  const comparisons: Rounds['comparisons'] = chosen.map(([a, b]) => ({ a, b, ...unseen }))

  const { test, lastRound, roundOf } = lookAt(evaluation, criterion)
  const shares = seats.map((_, at) => total(seats.slice(0, at + 1)) / total(seats))
  const open = () => comparisons.filter(({ settledIn }) => settledIn === null)
  for (let round = 1; round <= finished; round++) {
    for (const comparison of open()) {
      const result = test(comparison.a, comparison.b, round)
      if (result)
        Object.assign(comparison, { sources: result.sources.shared, difference: result.difference, p: result.p })
    }
    for (let left = open(), before = Infinity; left.length > 0 && left.length < before; left = open()) {
      before = left.length
      const level = sequentialLevels(shares.slice(0, round), SIGNIFICANCE / left.length)[round - 1]
      for (const comparison of left) {
        const { a, b, p, difference } = comparison
        comparison.level = level
        if (p === null || difference === null || p >= level) continue
        comparison.settledIn = round
        comparison.better = difference < 0 === lowerIsBetter ? a : b
      }
    }
  }

  const droppable = systems.filter((system) => {
    const own = comparisons.filter(({ a, b }) => a === system || b === system)
    return own.length > 0 && own.every(({ settledIn }) => settledIn !== null)
  })
  const dropped = droppable.flatMap((system) => {
    const after = lastRound.get(system) ?? finished
    const wentOn = roundOf.some((round) => round > after && (dropSettled || round <= finished))
    return wentOn ? [{ system, after, sources: roundOf.filter((round) => round <= after).length }] : []
  })
  const allSettled = comparisons.length > 0 && open().length === 0
  const staying = allSettled ? 0 : systems.length - (dropSettled ? droppable.length : 0)
  const toCome = total(seats.slice(finished))
  const spared = total(dropped.map(({ after }) => total(seats.slice(after, finished))))
  return {
    criterion: rated.name,
    label: rated.label,
    planned,
    finished,
    comparisons,
    allSettled,
    droppable,
    dropped,
    plannedRatings: total(seats) * systems.length,
    remainingRatings: toCome * staying,
    savedRatings: spared + toCome * (systems.length - staying),
  }
}
