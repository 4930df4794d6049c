import type { Assistance, AssistedDifference, AssistedMean } from '../analysis/assisted-report'
import { isScale, type ScaleResults } from '../analysis/report'
import type { Interval } from '../stats/estimate'
import type { TableName } from './export-names'
import { headed, probability, whole, type Figure, type Table } from './table'
import { outcomeOf, poolOf, roundsState, worthOf } from './words/assisted'
import { directed, meanDigits, systemOrder } from './words/systems'

/** One criterion's plain and assisted estimates as they are shown. Win rates are in percent. */
export interface SideBySide {
  label: string
  worth: Assistance['criteria'][number]
  systems: { system: string; plain: Figure | null; assisted: Figure | null }[]
  differences: { a: string; b: string; plain: Figure; assisted: Figure; pHolm: number }[]
}

export function sideBySide(report: ScaleResults): SideBySide[] {
  return report.allCriteria.flatMap((criterion) => {
    const worth = report.assistance?.criteria.find((each) => each.criterion === criterion.criterion)
    if (!worth || !(isScale(criterion) || criterion.kind === 'comparison')) return []
    const [factor, digits] = isScale(criterion) ? [1, meanDigits(report, criterion)] : [100, 1]
    const shown = (value: number, ci: Interval | null): Figure => ({
      value: factor * value,
      ci: ci && [factor * ci[0], factor * ci[1]],
      digits,
    })
    const means: { system: string; mean: number | null; ci?: Interval | null; assisted?: AssistedMean }[] = isScale(
      criterion,
    )
      ? criterion.systems
      : criterion.systems.map(({ system, winRate, assisted }) => ({
          system,
          mean: winRate.value,
          ...winRate,
          assisted,
        }))
    const meanOf = (wanted: string) => means.find(({ system }) => system === wanted)?.mean ?? NaN
    const comparisons: {
      a: string
      b: string
      difference: number
      ci: Interval | null
      assisted?: AssistedDifference
    }[] = isScale(criterion)
      ? criterion.comparisons
      : criterion.comparisons.map(({ a, b, assisted }) => ({
          a,
          b,
          difference: meanOf(a) - meanOf(b),
          ci: null,
          assisted,
        }))
    return {
      label: isScale(criterion) ? directed(criterion) : `${criterion.label} (% won)`,
      worth,
      systems: means.map(({ system, mean, ci = null, assisted }) => ({
        system,
        plain: mean === null ? null : shown(mean, ci),
        assisted: assisted ? shown(assisted.mean, assisted.ci) : null,
      })),
      differences: comparisons.flatMap(({ a, b, difference, ci, assisted }) => {
        if (!assisted) return []
        const figure = { ...shown(assisted.difference, assisted.ci), bold: assisted.significant }
        return [{ a, b, plain: shown(difference, ci), assisted: figure, pHolm: assisted.pHolm }]
      }),
    }
  })
}

function meansTable(report: ScaleResults, assistance: Assistance): Table {
  const criteria = sideBySide(report)
  const systems = [
    ...new Set([
      ...systemOrder(report.criteria),
      ...criteria.flatMap(({ systems }) => systems.map(({ system }) => system)),
    ]),
  ]
  const worth = assistance.criteria.map(
    (each) => `On ${each.label}, the assisted ${each.of} are ${worthOf(each, 'we')}.`,
  )
  return {
    title: 'Assisted estimates',
    caption: `From the ratings alone, and from the ratings together with ${poolOf(assistance)}, with 95% intervals. ${worth.join(' ')}`,
    columns: headed('System', ...criteria.flatMap(({ label }) => [label, `${label}, assisted`])),
    rows: systems.map((name) => [
      name,
      ...criteria.flatMap(({ systems }) => {
        const { plain = null, assisted = null } = systems.find(({ system }) => system === name) ?? {}
        return [plain, assisted]
      }),
    ]),
  }
}

const differencesTable = (report: ScaleResults, assistance: Assistance): Table => ({
  title: 'Assisted differences between systems',
  caption: `From the ratings alone, and together with ${poolOf(assistance)}. The p-value is that of the assisted difference, with Holm’s correction within each criterion.`,
  columns: headed('Criterion', 'System', 'Against', 'Difference', 'Assisted', 'p (Holm)'),
  rows: sideBySide(report).flatMap(({ label, differences }) =>
    differences.map(({ a, b, plain, assisted, pHolm }) => [label, a, b, plain, assisted, probability(pHolm)]),
  ),
})

export const roundsTable = (rounds: NonNullable<ScaleResults['rounds']>): Table => ({
  title: `Rounds on ${rounds.label}`,
  caption: `${roundsState(rounds)} A comparison is settled once p falls below its limit, which holds errors at 5% across all looks and comparisons.`,
  columns: headed('System', 'Against', 'Outcome', 'Sources', 'Difference', 'p', 'Limit'),
  rows: rounds.comparisons.map((comparison) => {
    const { a, b, sources, difference, p, level } = comparison
    const tested = difference !== null && p !== null && level !== null
    // Limits can lie far below 0.001, where the usual rounding would hide on which side p is.
    const small = (value: number) => (value < 1e-5 ? '<0.00001' : { value, digits: 5 })
    return [
      a,
      b,
      outcomeOf(comparison, rounds),
      ...(tested
        ? [whole(sources), { value: difference, digits: 2 }, small(p), small(level)]
        : [null, null, null, null]),
    ]
  }),
})

/** What assisting scores and rounds add to the tables of one name. */
export function assistedTables(name: TableName, report: ScaleResults): Table[] {
  const { assistance, rounds } = report
  if (name === 'tests') return assistance ? [differencesTable(report, assistance)] : []
  if (name !== 'human') return []
  return [...(assistance ? [meansTable(report, assistance)] : []), ...(rounds ? [roundsTable(rounds)] : [])]
}
