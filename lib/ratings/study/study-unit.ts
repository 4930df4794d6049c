import type { CountedUnit } from '../../annotation/counted-ratings'
import { lastRound } from '../../studies/extensions'
import type { Study } from '../../studies/open-study'
import type { Unit } from '../evaluation'

/** A study's unit as analyses and exports know it. */
export const studyUnit = (
  { id, item, source, output, systems, references, columns, chance, round }: CountedUnit,
  study: Study,
): Unit => ({
  item,
  source,
  output,
  systems,
  pair: String(id),
  ...(references?.length && { references }),
  ...(columns && Object.keys(columns).length > 0 && { columns }),
  ...(chance !== null && { chance }),
  ...(lastRound(study) > 1 && { round }),
})
