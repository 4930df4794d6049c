import type { Design } from './design'
import type { LoadedSample, SampledOutput, SampledSource } from './load-sample'

export interface PlannedUnit extends SampledOutput {
  item: string
  source: string
}

export const unitsOf = ({ item, source, outputs }: SampledSource): PlannedUnit[] =>
  outputs.map((output) => ({ item, source, ...output }))

/**
 * Where all systems wrote the same, a study of nothing but comparisons has nothing to show. It keeps the text all the
 * same, since those systems tie.
 */
export const unshownUnits = ({ criteria }: Design, { sources }: Pick<LoadedSample, 'sources'>): PlannedUnit[] =>
  criteria.every(({ kind }) => kind === 'comparison')
    ? sources.filter(({ outputs }) => outputs.length === 1 && outputs[0].systems.length > 1).flatMap(unitsOf)
    : []
