import type { ScaleReport, ScaleResults } from '../../analysis/report'
import type { MetricInfo } from '../../ratings/evaluation'

/** One order for all criteria: by a system's mean place, with thinly rated systems last. */
export function systemOrder(criteria: Pick<ScaleReport, 'systems'>[]): string[] {
  const standings = new Map<string, { places: number; criteria: number; tested: boolean }>()
  for (const { systems } of criteria) {
    systems.forEach(({ system, rank }, place) => {
      const { places = 0, criteria = 0, tested = false } = standings.get(system) ?? {}
      standings.set(system, {
        places: places + place / systems.length,
        criteria: criteria + 1,
        tested: tested || Boolean(rank),
      })
    })
  }
  return [...standings]
    .sort(([, a], [, b]) => Number(b.tested) - Number(a.tested) || a.places / a.criteria - b.places / b.criteria)
    .map(([system]) => system)
}

export const arrowOf = ({ more }: Pick<MetricInfo, 'more'>): string =>
  more === 'higher' ? '↑' : more === 'lower' ? '↓' : ''

/** Completes "Mean ratings …". */
export function meanScale({ options, criteria }: Pick<ScaleResults, 'options' | 'criteria'>): string {
  if (options.normalize === 'z') return 'as z-scores per rater'
  if (options.normalize === 'unit') return 'mapped to 0..1'
  const scales = new Set(criteria.map(({ scale }) => scale.join(' to ')))
  return scales.size === 1 ? `from ${[...scales][0]}` : 'on each criterion’s own scale'
}

export function meanDigits({ options }: Pick<ScaleResults, 'options'>, { scale }: Pick<ScaleReport, 'scale'>): number {
  return options.normalize === 'none' && scale[1] - scale[0] > 20 ? 1 : 2
}

/** The systems with the most rated texts. Choosing by rating instead would bend a scatter plot. */
export const bestCovered = ({ systems }: Pick<ScaleResults, 'systems'>, most: number): string[] =>
  systems
    .toSorted((a, b) => b.n - a.n)
    .slice(0, most)
    .map(({ system }) => system)
