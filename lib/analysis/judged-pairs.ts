import { groupBy } from '@/core/group-by'
import { orderedPairs } from '@/core/questions/comparison'
import type { AnalysisOptions } from '../ratings/analysis-options'
import { byName, type Evaluation } from '../ratings/evaluation'
import { counts } from './criterion-panel'

interface InSource {
  item: string
  /** Numbered from 0 among the sources that have a pair. */
  source: number
  /** One over the source's chance of being drawn. */
  weight: number
  /** 1 if the first of the two was preferred, 0 if the second was, and a half for a tie. */
  outcome: number
}

/** What one rater said of two texts. */
export interface JudgedPair extends InSource {
  rater: number
  /** Places in the evaluation's units. They are equal where a text was set against itself. */
  first: number
  second: number
  /** It is known that `first` was shown before `second`. */
  placed: boolean
}

/** One win, loss or tie of system `a` against system `b`. */
export interface SystemPair extends InSource {
  a: string
  b: string
  /** The units that the two wrote. */
  first: number
  second: number
  /** Absent from the tie of two systems that wrote the same text, which nobody was shown. */
  rater?: number
}

export interface Judgements {
  /** Screens that were answered. */
  answers: { rater: number }[]
  /** Both lists come source by source. */
  pairs: JudgedPair[]
  systemPairs: SystemPair[]
}

/** Rows with the same key are one answer to a comparison. */
export const answerKey = ({ units, ratings }: Evaluation, row: number): string =>
  `${ratings.criterion[row]}\0${ratings.rater[row]}\0${units[ratings.unit[row]].item}\0${ratings.detail[row]?.screen ?? ''}`

/** A comparison's answers as pairs. A ranking or a best-worst screen counts as all the pairs that it orders. */
export function judgedPairs(
  evaluation: Evaluation,
  criterion: number,
  options: Pick<AnalysisOptions, 'excluded'>,
): Judgements {
  const { units, ratings } = evaluation
  const counted = counts(evaluation, options)
  const own = ratings.unit.map((_, row) => row).filter((row) => ratings.criterion[row] === criterion && counted(row))
  const screens = groupBy(own, (row) => answerKey(evaluation, row))

  const positionOf = (row: number) => ratings.detail[row]?.position
  const pairs: JudgedPair[] = []
  for (const rows of screens.values()) {
    const placed = rows.every((row) => positionOf(row) !== undefined)
    rows.sort((a, b) => (placed ? positionOf(a)! - positionOf(b)! : 0) || ratings.unit[a] - ratings.unit[b])
    const { item, chance = 1 } = units[ratings.unit[rows[0]]]
    const ranks = rows.map((row) => (Number.isNaN(ratings.score[row]) ? null : ratings.score[row]))
    for (const { first, second, winner } of orderedPairs(ranks)) {
      pairs.push({
        item,
        source: 0,
        weight: 1 / chance,
        outcome: { first: 1, second: 0, tie: 0.5 }[winner],
        rater: ratings.rater[rows[0]],
        first: ratings.unit[rows[first]],
        second: ratings.unit[rows[second]],
        placed,
      })
    }
  }
  // Units are in order of item, so this brings each source's pairs together.
  pairs.sort((a, b) => a.first - b.first || a.second - b.second || a.rater - b.rater || a.outcome - b.outcome)

  const shown: SystemPair[] = []
  for (const { item, weight, outcome, rater, first, second } of pairs) {
    if (first === second) continue
    for (const a of units[first].systems) {
      for (const b of units[second].systems) {
        if (a !== b) shown.push({ item, source: 0, weight, outcome, a, b, first, second, rater })
      }
    }
  }
  const systemPairs = shown.concat(unshownTies(evaluation, shown)).sort((a, b) => a.first - b.first)
  const items = [...new Set([pairs, systemPairs].flatMap((list) => list.map(({ item }) => item)))].sort(byName)
  const numbers = new Map(items.map((item, source) => [item, source]))
  for (const list of [pairs, systemPairs]) for (const pair of list) pair.source = numbers.get(pair.item)!
  return { answers: [...screens.values()].map(([row]) => ({ rater: ratings.rater[row] })), pairs, systemPairs }
}

/**
 * Two systems that wrote the same text are not shown against each other, and tie. For each such source, they get as
 * many ties as they got judgements per other source. That follows a study's progress and design by itself: two systems
 * that only ever meet a baseline get none. Two that never differ get the average of the systems that met.
 */
function unshownTies({ units, about }: Evaluation, shown: SystemPair[]): SystemPair[] {
  const keyOf = ({ a, b }: Pick<SystemPair, 'a' | 'b'>) => (a < b ? `${a}\0${b}` : `${b}\0${a}`)
  const ties = units.flatMap(({ item, systems, chance = 1 }, unit) => {
    const tie = { item, source: 0, weight: 1 / chance, outcome: 0.5, first: unit, second: unit }
    return systems.flatMap((a) => systems.filter((b) => a < b).map((b) => ({ ...tie, a, b })))
  })
  if (ties.length === 0 || shown.length === 0) return []

  const sources = about.study?.sources ?? new Set(units.map(({ item }) => item)).size
  const [alike, judged] = [ties, shown].map((pairs) => groupBy<SystemPair, string>(pairs, keyOf))
  const differing = (key: string) => Math.max(0, sources - (alike.get(key)?.length ?? 0))
  const average =
    shown.length /
    Math.max(
      1,
      [...judged.keys()].reduce((sum, key) => sum + differing(key), 0),
    )
  return [...alike].flatMap(([key, own]) => {
    const perSource = differing(key) > 0 ? (judged.get(key)?.length ?? 0) / differing(key) : average
    // Rounding the running total keeps the ties whole, and their sum right.
    const upTo = (count: number) => Math.round(count * perSource)
    return own.flatMap((tie, at) => Array.from({ length: upTo(at + 1) - upTo(at) }, () => ({ ...tie })))
  })
}
