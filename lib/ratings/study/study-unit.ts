import type { CountedUnit } from '../../annotation/counted-ratings'
import type { Design } from '../../studies/design'
import type { Unit } from '../evaluation'

/** A study's unit as analyses and exports know it. */
export const studyUnit = (
  { id, item, source, output, systems, references, columns, chance, round }: CountedUnit,
  design: Design,
): Unit => ({
  item,
  source,
  output,
  systems,
  pair: String(id),
  ...(references?.length && { references }),
  ...(columns && Object.keys(columns).length > 0 && { columns }),
  ...(chance !== null && { chance }),
  ...(design.rounds && { round }),
})
