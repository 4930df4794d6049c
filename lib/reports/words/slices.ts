import { isScale, type CriterionReport, type ScaleResults } from '../../analysis/report'
import type { Estimate, Interval } from '../../stats/estimate'
import { listOf } from '../../stats/format'
import { inPercent } from './kinds'
import { directed, meanDigits, meanScale } from './systems'

/** One number per system that sums a criterion up. A category has one for each label. */
export interface Measure {
  name: string
  header: string
  axis: string
  digits: number
  best?: 'highest' | 'lowest'
  /** Of a category. */
  label?: string
  /** `n` counts texts, or in a comparison pairs. */
  bySystem: Map<string, { value: number; ci: Interval | null; n: number }>
}

function bySystem<System extends { system: string; n: number }>(
  systems: System[],
  read: (system: System) => Estimate | undefined,
): Measure['bySystem'] {
  return new Map(
    systems.flatMap((each) => {
      const result = read(each)
      return !result || result.value === null ? [] : [[each.system, { ...result, n: each.n }]]
    }),
  )
}

export function measuresOf(criterion: CriterionReport, { options }: Pick<ScaleResults, 'options'>): Measure[] {
  const { criterion: name, label } = criterion
  if (isScale(criterion)) {
    const what = {
      scale: `Mean rating ${meanScale({ options, criteria: [criterion] })}`,
      spans: 'Penalty (lower is better)',
      correction: 'TER (lower is better)',
    }
    return [
      {
        name,
        header: directed(criterion),
        axis: what[criterion.kind],
        digits: meanDigits({ options }, criterion),
        best: criterion.lowerIsBetter ? 'lowest' : 'highest',
        bySystem: bySystem(criterion.systems, ({ mean, ci }) => ({ value: mean, ci })),
      },
    ]
  }
  if (criterion.kind === 'comparison') {
    const winRates = bySystem(criterion.systems, ({ winRate }) => inPercent(winRate))
    return [
      { name, header: `${label}: wins (%)`, axis: 'Win rate (%)', digits: 1, best: 'highest', bySystem: winRates },
    ]
  }
  if (criterion.kind === 'text') {
    const answers = bySystem(criterion.systems, ({ answers }) => ({ value: answers, ci: null }))
    return [{ name, header: `${label}: answers`, axis: 'Written answers', digits: 0, bySystem: answers }]
  }
  return criterion.labels.map((each) => ({
    name: `${name}:${each.label}`,
    header: `${label}: ${each.label} (%)`,
    axis: 'Answers with this label (%)',
    digits: 1,
    label: each.label,
    bySystem: bySystem(criterion.systems, ({ shares }) => shares[each.label] && inPercent(shares[each.label])),
  }))
}

export const sliceName = (value: string): string => value || '(no value)'

export const slicedColumns = ({ slices = [] }: Pick<ScaleResults, 'slices'>): string[] => [
  ...new Set(slices.map(({ column }) => column)),
]

/** For the methods paragraph. */
export function sliceMethods(report: ScaleResults): string[] {
  const columns = slicedColumns(report)
  if (columns.length === 0) return []
  return [
    `Results were also broken down by ${listOf(columns, Infinity)}. Each part was analysed on its own, without a correction for the number of parts.`,
  ]
}
