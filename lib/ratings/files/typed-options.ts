import { parseKinds } from './kinds/list'
import { parseLabels } from './parse-labels'
import { parseScales } from './parse-scales'
import type { RatingOptions } from './read-ratings'

/** The options of reading as a user types them, in flags, a form or a query. */
export interface TypedOptions extends Omit<RatingOptions, 'scales' | 'kinds' | 'labels'> {
  scale?: string[]
  kind?: string[]
  labels?: string[]
}

export const parseTypedOptions = ({ scale = [], kind = [], labels = [], ...rest }: TypedOptions): RatingOptions => ({
  ...rest,
  scales: parseScales(scale),
  kinds: parseKinds(kind),
  labels: parseLabels(labels),
})
