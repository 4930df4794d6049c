import type { Metric } from './metric'

/** A metric, with what scoring needs to know about the few that differ from the rest. */
export interface ListedMetric<Options = Record<string, unknown>> extends Metric<Options> {
  /** Its system score comes from summed counts, as BLEU's does, and is not the mean over pairs. */
  pooled?: boolean
  /** It needs case and spacing, or points into the text, so it is never given lower-cased, tokenised text. */
  readsAsWritten?: boolean
  /** The metric that it is a variant of. On the command line, a model given for that metric serves this one too. */
  builtOn?: string
}

/** The metric as stored options make it. Options that are no longer valid leave it as it is. */
export function withTraits(metric: ListedMetric, stored: unknown): ListedMetric {
  const options = metric.traits && metric.options.safeParse(stored).data
  return options ? { ...metric, ...metric.traits?.(options) } : metric
}
