import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { convertResults } from '../interrupted'
import { isolateFailures } from '../isolate-failures'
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
  /** How many references each pair has, for a signature that is cited. One that is a cache key does without. */
  referenceCount?: number | 'var'
  /** The signal that cancels the models. Once it has fired, an error is no longer blamed on a text. */
  signal?: AbortSignal
  onNotice?(notice: string): void
}

/** A finding with the pair's score, which is finite. Without a score, the note says why. */
export type Score = Finding & ({ value: number; counts: number[] } | { value: null; counts: null })

const noScore = (note: string): Score => ({ value: null, counts: null, note })

export interface PreparedMetric {
  metric: Metric
  signature: string
  /** What a score depends on besides the two texts and the signature. The key of a stored score must cover it. */
  uses: Uses
  /**
   * One score per pair, in order. A pair that occurs twice is scored once. A pair that crashes the metric gets a note,
   * and the others are not affected. If it stops half way, `finishedResults` gives what it has scored.
   */
  scoreChunk(pairs: TextPair[]): Promise<Score[]>
}

export interface Uses {
  references: boolean
  rivals: boolean
}

/** Which of a pair's `references` and `rivals` a metric reads with these options. */
export function usesOf(request: MetricRequest): Uses {
  const { metric, options } = checkRequest(request)
  return { references: metric.usesReferences ?? false, rivals: metric.usesRivals?.(options) ?? false }
}

/** Finds a metric and fills in its options' defaults, or says what is wrong with the request. */
export function checkRequest({ name, options = {} }: MetricRequest) {
  const metric = findMetric(name)
  try {
    const parsed = parseInput(metric.options, options)
    return { metric: { ...metric, ...metric.traits?.(parsed) }, options: parsed }
  } catch (error) {
    if (!(error instanceof ParaPanelError)) throw error
    throw new ParaPanelError('invalid', `Options of ${name}: ${error.message}`, error.fields)
  }
}

/**
 * The one way in which commands and batches run a metric. Both this and `scoreChunk` throw an `unavailable` error when
 * a model or a service cannot be reached, so that an outage is never stored as a pair's result.
 */
export async function prepareMetric(request: MetricRequest, scoring: ScoringContext): Promise<PreparedMetric> {
  const { metric, options } = checkRequest(request)
  const { lang, models, referenceCount, signal, onNotice } = scoring
  const context = { lang, models, options, referenceCount, signal, onNotice }
  const uses = usesOf(request)
  const lowered = scoring.lowerTokenized && !metric.readsAsWritten
  const prepare = lowered ? lowerTokenize : normalizeText

  async function score(pairs: TextPair[]): Promise<Score[]> {
    const prepared = pairs.map(({ source, output, references, rivals }) => ({
      source: prepare(source),
      output: prepare(output),
      ...(references && { references: references.map(prepare) }),
      ...(rivals && { rivals: rivals.map(prepare) }),
    }))
    return convertResults(metric.count(prepared, context), (finding) => {
      if (!finding.counts) return noScore(finding.note)
      const value = metric.pairScore(finding.counts)
      return Number.isFinite(value) ? { ...finding, value } : noScore('The score is not a number.')
    })
  }

  return {
    metric,
    uses,
    signature: (await metric.signature(context)) + (lowered ? '|text:lower-tokenized' : ''),
    async scoreChunk(pairs) {
      const distinct: TextPair[] = []
      const places = new Map<string, Map<string, number>>()
      const order = pairs.map((pair) => {
        const { source, output } = pair
        const references = uses.references ? pair.references : undefined
        const rivals = uses.rivals ? pair.rivals : undefined
        const key = references || rivals ? JSON.stringify([source, references, rivals]) : `:${source}`
        const outputs = places.get(key) ?? places.set(key, new Map()).get(key)!
        if (!outputs.has(output)) {
          outputs.set(output, distinct.length)
          distinct.push({ source, output, references, rivals })
        }
        return outputs.get(output)!
      })
      return convertResults(isolateFailures(distinct, score, noScore, signal), (found) => found, order)
    },
  }
}
