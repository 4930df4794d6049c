import { z } from 'zod'
import type { Strategy } from '../../decoding/decode'

/** Top-p sampling looks at this many of the likeliest tokens, since only those leave the device. */
const NUCLEUS_LIMIT = 256

export const modelOption = (title: string, description: string, fallback = '') =>
  z.string().trim().default(fallback).meta({ title }).describe(description)

/** The options that every generator with a local model shares, with that generator's defaults. */
export const rewritingOptions = (defaults: {
  penalty: number
  select: boolean
  minCosine?: number
  quotes?: boolean
}) => ({
  decoding: z
    .enum(['beam', 'greedy', 'top-k', 'top-p'])
    .default('beam')
    .meta({ title: 'Decoding' })
    .describe('Beam and greedy search look for likely outputs. Top-k and top-p draw them by the seed.'),
  candidates: z
    .int()
    .min(1)
    .max(32)
    .default(5)
    .meta({ title: 'Candidates' })
    .describe('The number of beams, or of draws to choose from.'),
  select: z
    .boolean()
    .default(defaults.select)
    .meta({ title: 'Choose for meaning and wording' })
    .describe("Picks a candidate that keeps the facts and changes the words. Off takes the model's first choice."),
  penalty: z
    .number()
    .min(0)
    .max(50)
    .default(defaults.penalty)
    .meta({ title: 'Penalty on copying' })
    .describe("Taken off the log-probability of a word that would repeat one of the source's n-grams. 0 is none."),
  ngram: z
    .int()
    .min(1)
    .max(10)
    .default(3)
    .meta({ title: 'Length of those n-grams', advanced: true })
    .describe('In tokens. Shorter ones force more change.'),
  quotes: z
    .boolean()
    .default(defaults.quotes ?? false)
    .meta({ title: 'Reword inside quotation marks', advanced: true })
    .describe('Off spares quoted speech from the penalty.'),
  topK: z
    .int()
    .min(1)
    .max(1000)
    .default(5)
    .meta({ title: 'k', advanced: true })
    .describe('Top-k draws from this many of the likeliest tokens.'),
  topP: z
    .number()
    .min(0.01)
    .max(1)
    .default(0.9)
    .meta({ title: 'p', advanced: true })
    .describe('Top-p draws from the likeliest tokens that together have this probability.'),
  temperature: z
    .number()
    .min(0.01)
    .max(5)
    .default(1)
    .meta({ title: 'Temperature', advanced: true })
    .describe('Above 1, draws take more risks.'),
  minCosine: z
    .number()
    .min(0)
    .max(1)
    .default(defaults.minCosine ?? 0.88)
    .meta({ title: 'Least similarity', advanced: true })
    .describe("A chosen candidate's embedding must have this cosine with the source's."),
  minEntailment: z
    .number()
    .min(0)
    .max(1)
    .default(0)
    .meta({ title: 'Least entailment', advanced: true })
    .describe(
      'Above 0, a chosen candidate must also reach this on the entailment metric: a 1.6 GB model, for English.',
    ),
  embeddingModel: z
    .string()
    .trim()
    .default('')
    .meta({ title: 'Embedding model', advanced: true })
    .describe('Judges that similarity. Empty means a MiniLM model for the language.'),
})

export type RewritingOptions = z.infer<z.ZodObject<ReturnType<typeof rewritingOptions>>>

/** Those of them that need no embedding model. */
export type DecodingOptions = Omit<RewritingOptions, 'minCosine' | 'minEntailment' | 'embeddingModel'>

/** As a signature cites them: only those that take effect. */
export function decodingFields(options: DecodingOptions, seed: number) {
  const { decoding, candidates, select, penalty, ngram, quotes, topK, topP, temperature } = options
  const draws = decoding === 'top-k' || decoding === 'top-p'
  return {
    decoding,
    penalty,
    select,
    ...((decoding === 'beam' || (draws && select)) && { candidates }),
    ...(penalty > 0 && { ngram }),
    ...(penalty > 0 && quotes && { quotes }),
    ...(draws && { seed, temperature, ...(decoding === 'top-k' ? { topK } : { topP }) }),
  }
}

export function strategyOf(options: DecodingOptions, seed: number): Strategy {
  const { decoding, candidates, temperature } = options
  if (decoding === 'greedy') return { kind: 'greedy' }
  if (decoding === 'beam') return { kind: 'beam', beams: candidates }
  const limits = decoding === 'top-k' ? { topK: options.topK, topP: 1 } : { topK: NUCLEUS_LIMIT, topP: options.topP }
  return { kind: 'sample', draws: options.select ? candidates : 1, temperature, seed, ...limits }
}
