import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import type { Models } from '../models/models'
import { lowerTokenize } from '../text/lower-tokenize'
import { normalizeText } from '../text/normalize'
import { findMetric } from './list'
import type { Finding, Metric, TextPair } from './metric'

export interface MetricRequest {
  name: string
  options?: unknown
}

export interface ScoringContext {
  lang: string
  models: Models
  /** Scores lower-cased, tokenised text, as the document-paraphrase paper does. */
  lowerTokenized?: boolean
}

export interface PreparedMetric {
  metric: Metric
  signature: string
  /** One finding per pair, in order. A pair that occurs twice is counted once. */
  count(pairs: TextPair[]): Promise<Finding[]>
}

/** Finds a metric and fills in its options' defaults, or says what is wrong with the request. */
export function checkRequest({ name, options = {} }: MetricRequest) {
  const metric = findMetric(name)
  try {
    return { metric, options: parseInput(metric.options, options) }
  } catch (error) {
    if (!(error instanceof ParaPanelError)) throw error
    throw new ParaPanelError('invalid', `Options of ${name}: ${error.message}`, error.fields)
  }
}

/**
 * The one way in which commands and jobs run a metric. Both this and `count` throw an `unavailable` error when a model
 * or a service cannot be reached, which must not be cached as a score.
 */
export async function prepareMetric(request: MetricRequest, scoring: ScoringContext): Promise<PreparedMetric> {
  const { metric, options } = checkRequest(request)
  const context = { lang: scoring.lang, models: scoring.models, options }
  const lowered = scoring.lowerTokenized && !metric.readsAsWritten
  const prepare = lowered ? lowerTokenize : normalizeText
  return {
    metric,
    signature: (await metric.signature(context)) + (lowered ? '|text:lower-tokenized' : ''),
    async count(pairs) {
      const distinct: TextPair[] = []
      const places = new Map<string, Map<string, number>>()
      const order = pairs.map(({ source, output }) => {
        const outputs = places.get(source) ?? places.set(source, new Map()).get(source)!
        if (!outputs.has(output)) {
          outputs.set(output, distinct.length)
          distinct.push({ source: prepare(source), output: prepare(output) })
        }
        return outputs.get(output)!
      })
      const findings = distinct.length > 0 ? await metric.count(distinct, context) : []
      return order.map((place) => findings[place])
    },
  }
}
