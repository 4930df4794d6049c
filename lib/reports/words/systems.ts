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

/** Also those that no scale rated, which follow by their standing in a comparison, or else by name. */
export function allSystemsInOrder({ criteria, allCriteria, systems }: ScaleResults): string[] {
  const compared = allCriteria.flatMap((criterion) => (criterion.kind === 'comparison' ? criterion.systems : []))
  return [...new Set([...systemOrder(criteria), ...[...compared, ...systems].map(({ system }) => system)])]
}

export const arrowOf = ({ more }: Pick<MetricInfo, 'more'>): string =>
  more === 'higher' ? '↑' : more === 'lower' ? '↓' : ''

/** A criterion's label as a header. Only the unusual direction gets an arrow. */
export const directed = ({ label, lowerIsBetter }: Pick<ScaleReport, 'label' | 'lowerIsBetter'>): string =>
  lowerIsBetter ? `${label} ↓` : label

/** A sentence that explains those arrows, with a space before it, if only some criteria have one. */
export const arrowNote = (criteria: Pick<ScaleReport, 'lowerIsBetter'>[]): string =>
  new Set(criteria.map(({ lowerIsBetter }) => Boolean(lowerIsBetter))).size > 1
    ? ' An arrow (↓) marks where lower is better.'
    : ''

/** A difference of ratings, turned so that more is better. */
export const gain = ({ lowerIsBetter }: Pick<ScaleReport, 'lowerIsBetter'>, difference: number): number =>
  lowerIsBetter ? -difference : difference

/** Completes "Mean ratings …". */
export function meanScale({ options, criteria }: Pick<ScaleResults, 'options' | 'criteria'>): string {
  const scales = new Set(criteria.map(({ scale }) => scale.join(' to ')))
  const [kind, ...otherKinds] = new Set(criteria.map(({ kind }) => kind))
  const own =
    kind === 'spans' ? 'as penalties per text' : kind === 'correction' ? 'as TER against the output' : undefined
  const words = {
    z: 'as z-scores per rater',
    unit: 'mapped to 0..1',
    none:
      otherKinds.length > 0 || (!own && scales.size !== 1)
        ? 'on each criterion’s own scale'
        : (own ?? `from ${[...scales][0]}`),
  }[options.normalize]
  return criteria.length > 0 && criteria.every(({ lowerIsBetter }) => lowerIsBetter)
    ? `${words} (lower is better)`
    : words
}

export function meanDigits(
  { options }: Pick<ScaleResults, 'options'>,
  { scale, kind }: Pick<ScaleReport, 'scale' | 'kind'>,
): number {
  // One text's penalty can be large, but their means are small.
  return options.normalize === 'none' && kind !== 'spans' && scale[1] - scale[0] > 20 ? 1 : 2
}

/** The systems with the most rated texts. Choosing by rating instead would bend a scatter plot. */
export const bestCovered = ({ systems }: Pick<ScaleResults, 'systems'>, most: number): string[] =>
  systems
    .toSorted((a, b) => b.n - a.n)
    .slice(0, most)
    .map(({ system }) => system)
