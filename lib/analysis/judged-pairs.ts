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
  const screens = new Map<string, number[]>()
  ratings.criterion.forEach((own, row) => {
    if (own !== criterion || !counted(row)) return
    const key = answerKey(evaluation, row)
    ;(screens.get(key) ?? screens.set(key, []).get(key)!).push(row)
  })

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
  const systemPairs = shown.concat(unshownTies(evaluation, pairs, shown)).sort((a, b) => a.first - b.first)
  const items = [...new Set([pairs, systemPairs].flatMap((list) => list.map(({ item }) => item)))].sort(byName)
  const numbers = new Map(items.map((item, source) => [item, source]))
  for (const list of [pairs, systemPairs]) for (const pair of list) pair.source = numbers.get(pair.item)!
  return { answers: [...screens.values()].map(([row]) => ({ rater: ratings.rater[row] })), pairs, systemPairs }
}

/**
 * Systems that wrote the same text are not shown against each other, and tie. They get as many ties as they would have
 * had judgements: the number that the text got against each other text it met, on average. Where all systems wrote one
 * text and so nothing was shown, it is the number that a pair of texts has got elsewhere, in step with the progress.
 */
function unshownTies({ units, about }: Evaluation, pairs: JudgedPair[], shown: SystemPair[]): SystemPair[] {
  const shared = [...units.keys()].filter((unit) => units[unit].systems.length > 1)
  if (shared.length === 0 || pairs.length === 0) return []
  const opponents = new Map<number, number[]>()
  const meet = (unit: number, other: number) => (opponents.get(unit) ?? opponents.set(unit, []).get(unit)!).push(other)
  for (const { first, second } of pairs) {
    if (first === second) continue
    meet(first, second)
    meet(second, first)
  }
  const perOpponent = (lists: number[][]) =>
    lists.reduce((sum, list) => sum + list.length, 0) / lists.reduce((sum, list) => sum + new Set(list).size, 0)
  const { study } = about
  const elsewhere = study
    ? (study.ratersPerItem * study.progress.done) / (study.progress.planned || 1)
    : perOpponent([...opponents.values()]) || 0

  // When all systems meet one baseline, two of the others would not have met whatever they wrote.
  const met = new Set(shown.flatMap(({ a, b }) => [`${a}\0${b}`, `${b}\0${a}`]))
  const sharing = new Map<string, number>()
  const written = new Map<string, number>()
  for (const { systems } of units) {
    for (const a of systems) {
      written.set(a, (written.get(a) ?? 0) + 1)
      for (const b of systems) if (a < b) sharing.set(`${a}\0${b}`, (sharing.get(`${a}\0${b}`) ?? 0) + 1)
    }
  }
  const alwaysAlike = (a: string, b: string) => sharing.get(`${a}\0${b}`) === Math.min(written.get(a)!, written.get(b)!)

  return shared.flatMap((unit) => {
    const { item, systems, chance = 1 } = units[unit]
    const alone = units[unit - 1]?.item !== item && units[unit + 1]?.item !== item
    const own = opponents.get(unit)
    const times = Math.round(own ? perOpponent([own]) : alone ? elsewhere : 0)
    const tie = { item, source: 0, weight: 1 / chance, outcome: 0.5, first: unit, second: unit }
    return systems.flatMap((a) =>
      systems
        .filter((b) => a < b && (met.has(`${a}\0${b}`) || alwaysAlike(a, b)))
        .flatMap((b) => Array.from({ length: times }, () => ({ ...tie, a, b }))),
    )
  })
}
