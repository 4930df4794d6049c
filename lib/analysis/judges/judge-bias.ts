import { mean, median } from 'simple-statistics'
import { byName, type Unit } from '../../ratings/evaluation'
import { clusteredMean, contrast, type Observation } from '../../stats/contrast'
import { holm } from '../../stats/holm'
import { bySystem } from '../answered-units'
import { MOST_SYSTEMS_TESTED, SIGNIFICANCE } from '../compare-systems'
import type { JudgeBias, Leaning } from '../judge-report'
import type { Case, Cases } from './judged-cases'

/** How far the judge departs from the raters on one text. */
interface Gap extends Observation {
  systems: string[]
  /** In a comparison, by how much it is longer than the other text. NaN if a text is not known. */
  length: number
}

function agreementGap({ judge, answers }: Case): number {
  const votes = new Map<number, number>()
  for (const answer of answers) votes.set(answer, (votes.get(answer) ?? 0) + 1)
  const n = answers.length
  const agreeingPairs = [...votes.values()].reduce((sum, same) => sum + same * (same - 1), 0)
  return (votes.get(judge) ?? 0) / n - agreeingPairs / (n * (n - 1))
}

function gapsOf(units: Unit[], { measure, cases }: Cases): Gap[] {
  const lengthOf = (unit: number) => units[unit].output?.length ?? NaN
  return cases.flatMap((each) => {
    const { source, judge, answers } = each
    const [first, second] = each.units
    const value = measure === 'agreement' ? agreementGap(each) : judge - mean(answers)
    if (Number.isNaN(value)) return []
    if (measure !== 'wins') return { source, value, systems: units[first].systems, length: lengthOf(first) }
    const length = lengthOf(first) - lengthOf(second)
    return [
      { source, value, systems: units[first].systems, length },
      { source, value: -value, systems: units[second].systems, length: -length },
    ]
  })
}

const leaning = ({ value, ci, p }: ReturnType<typeof contrast>): Leaning => ({
  value,
  ci,
  significant: p < SIGNIFICANCE,
})

function byLength(gaps: Gap[], measure: Cases['measure']): Leaning | undefined {
  const known = gaps.filter(({ length }) => !Number.isNaN(length))
  if (known.length === 0) return undefined
  const middle = measure === 'wins' ? 0 : median(known.map(({ length }) => length))
  const longer = known.filter(({ length }) => length > middle)
  if (longer.length === 0) return undefined
  const shorter = measure === 'wins' ? undefined : clusteredMean(known.filter(({ length }) => length <= middle))
  return leaning(contrast(clusteredMean(longer), shorter))
}

/** Where a judge departs from the raters: throughout, on one system's texts, or on long ones. */
export function judgeBias(units: Unit[], cases: Cases): JudgeBias | undefined {
  const { measure } = cases
  const gaps = gapsOf(units, cases)
  if (gaps.length === 0) return undefined
  const overall = measure === 'wins' ? undefined : clusteredMean(gaps)
  const grouped = [...bySystem(gaps)].sort(([, a], [, b]) => b.length - a.length).slice(0, MOST_SYSTEMS_TESTED)
  const tests = (grouped.length > 1 ? grouped : []).map(([system, own]) => ({
    system,
    n: own.length,
    ...contrast(clusteredMean(own), overall),
  }))
  const corrected = holm(tests.map(({ p }) => p))
  return {
    measure,
    overall: overall && leaning(contrast(overall)),
    systems: tests
      .map(({ system, n, ...test }, at) => ({ system, n, ...leaning({ ...test, p: corrected[at] }) }))
      .sort((a, b) => b.value - a.value || byName(a.system, b.system)),
    length: byLength(gaps, measure),
  }
}
