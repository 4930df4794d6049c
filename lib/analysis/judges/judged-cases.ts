import type { AnalysisOptions } from '../../ratings/analysis-options'
import type { RatedCriterion } from '../../ratings/criterion'
import type { Evaluation, MetricColumn } from '../../ratings/evaluation'
import type { JudgedCase } from '../../stats/alt-test'
import type { Undefined } from '../../stats/estimate'
import { tieKey } from '../../stats/levels'
import { answeredUnits } from '../answered-units'
import type { JudgeBias } from '../judge-report'
import { judgedPairs } from '../judged-pairs'

export interface Case extends JudgedCase {
  source: number
  /** The text, or the two of a pair. A pair's answers are 1 for the first, 0 for the second, and a half for a tie. */
  units: number[]
}

export interface Cases {
  measure: JudgeBias['measure']
  cases: Case[]
  strays: number
}

type Unjudged = Omit<Case, 'judge'>
type Reader = (judge: MetricColumn) => Cases | Undefined

const UNANSWERED = { reason: 'the judge answered none of the rated texts' }
const IN_WORDS = { reason: 'the judge answers in words, and this question needs a number' }

/** Gathers the raters' answers to one criterion, and returns a function that sets any judge's beside them. */
export function judgedCases(evaluation: Evaluation, criterion: number, options: AnalysisOptions): Reader {
  const { criteria, ratings } = evaluation
  const rated = criteria[criterion]
  if (rated.kind === 'text') return () => ({ reason: 'free text has no answers that a judge could match' })
  if (rated.kind === 'comparison') return byPreference(pairsOf(evaluation, criterion, options))
  const textsWith = (answerOf: (row: number) => number): Unjudged[] =>
    answeredUnits(evaluation, criterion, options).map(({ unit, source, rows }) => ({
      source,
      units: [unit],
      raters: rows.map((row) => ratings.rater[row]),
      answers: rows.map(answerOf),
    }))
  if (rated.kind !== 'category') {
    return byNumber(
      textsWith((row) => ratings.score[row]),
      rated.kind === 'scale' ? [rated.min, rated.max] : [0, Infinity],
    )
  }
  const numbers = new Map<string, number>()
  const numberOf = (labels: string[]) => {
    const key = JSON.stringify([...new Set(labels)].sort())
    return numbers.get(key) ?? numbers.set(key, numbers.size).get(key)!
  }
  return byLabel(
    textsWith((row) => numberOf(ratings.detail[row]?.labels ?? [])),
    rated,
    numberOf,
  )
}

/** The cases that the judge answered. NaN is no answer. */
const answered = (unjudged: Unjudged[], answerTo: (units: number[]) => number): Case[] =>
  unjudged.map((each) => ({ ...each, judge: answerTo(each.units) })).filter(({ judge }) => !Number.isNaN(judge))

const byNumber =
  (texts: Unjudged[], [min, max]: [number, number]): Reader =>
  ({ values, words }) => {
    const cases = answered(texts, ([unit]) => values[unit])
    if (cases.length === 0) return words ? IN_WORDS : UNANSWERED
    const strays = cases.filter(({ judge }) => judge < min || judge > max).length
    if (2 * strays > cases.length) {
      const scale = max === Infinity ? 'are negative, which no penalty is' : `lie outside ${min} to ${max}`
      return { reason: `most of the judge’s answers ${scale}, and it must answer on the raters’ own scale` }
    }
    return { measure: 'points', cases, strays }
  }

const plain = (words: string) => words.normalize().trim().toLowerCase()

/** Several labels come as a JSON list, or with a separator between them. */
function partsOf(words: string): string[] {
  try {
    const list: unknown = JSON.parse(words)
    if (Array.isArray(list)) return list.map(String)
  } catch {
    // Most answers are no JSON.
  }
  return words.split(/[;|,]/)
}

function byLabel(
  texts: Unjudged[],
  { choices }: RatedCriterion<'category'>,
  numberOf: (labels: string[]) => number,
): Reader {
  const labels = new Map([plain, String].flatMap((form) => choices.map(({ label }) => [form(label), label] as const)))
  const labelIn = (words: string) => labels.get(words.trim()) ?? labels.get(plain(words))
  const NO_LABEL = -1
  const read = (words: string) => {
    const given = (labelIn(words) === undefined ? partsOf(words) : [words]).map(labelIn)
    return given.every((label) => label !== undefined) ? numberOf(given) : NO_LABEL
  }
  return ({ values, words }) => {
    const cases = answered(texts, ([unit]) => {
      // Labels such as 0 and 1 may have been read as numbers.
      const said = words?.[unit] ?? (Number.isNaN(values[unit]) ? undefined : String(values[unit]))
      return said === undefined ? NaN : read(said)
    })
    if (cases.length === 0) return UNANSWERED
    const strays = cases.filter(({ judge }) => judge === NO_LABEL).length
    if (2 * strays > cases.length) return { reason: 'most of the judge’s answers are none of this question’s labels' }
    return { measure: 'agreement', cases, strays }
  }
}

/** Each two texts that were compared, whichever came first. A rater who met them twice has one say, by their leaning. */
function pairsOf(evaluation: Evaluation, criterion: number, options: AnalysisOptions): Unjudged[] {
  const found = new Map<string, { source: number; units: number[]; leanings: Map<number, number> }>()
  for (const { source, first, second, rater, outcome } of judgedPairs(evaluation, criterion, options).pairs) {
    if (first === second) continue
    const units = first < second ? [first, second] : [second, first]
    const key = units.join()
    const { leanings } = found.get(key) ?? found.set(key, { source, units, leanings: new Map() }).get(key)!
    leanings.set(rater, (leanings.get(rater) ?? 0) + Math.sign(second - first) * (outcome - 0.5))
  }
  return [...found.values()].map(({ source, units, leanings }) => ({
    source,
    units,
    raters: [...leanings.keys()],
    answers: [...leanings.values()].map(outcomeOf),
  }))
}

const outcomeOf = (lead: number) => (1 + Math.sign(lead)) / 2

const byPreference =
  (pairs: Unjudged[]): Reader =>
  ({ values, words, more }) => {
    const sign = more === 'lower' ? -1 : 1
    const cases = answered(pairs, ([first, second]) => outcomeOf(sign * tieKey(values[first] - values[second])))
    if (cases.length > 0) return { measure: 'wins', cases, strays: 0 }
    return words ? IN_WORDS : { reason: 'the judge has no score for both texts of any compared pair' }
  }
