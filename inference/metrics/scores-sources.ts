import type { Metric } from './metric'

/**
 * Whether it means something to score a source as if it were an output. It does for a metric that reads only the
 * output, or compares it with references. One that compares it with its source would only find that the two are equal.
 */
export const scoresSources = ({ measures, usesReferences }: Pick<Metric, 'measures' | 'usesReferences'>): boolean =>
  Boolean(usesReferences) || measures === 'coherence' || measures === 'fluency'
