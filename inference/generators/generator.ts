import { z } from 'zod'
import type { Models } from '../models/models'

/** Equation 1 of the first paper: an edge from i to j says that sentence i reads well just before sentence j. */
const coherenceGraphSchema = z.object({
  probabilities: z.array(z.array(z.number())).describe('[i][j] for source sentences i and j. The diagonal is 0.'),
  threshold: z.number().describe('The least probability that makes an edge.'),
})
export type CoherenceGraph = z.output<typeof coherenceGraphSchema>

/** Where an output's sentences came from. Plain JSON, so that it can be stored beside the output. */
export const provenanceSchema = z.object({
  sourceSentences: z.array(z.string()),
  outputSentences: z.array(z.string()),
  origins: z
    .array(z.array(z.int()))
    .describe('For each output sentence, the source sentences that it came from, counted from 0.'),
  estimated: z
    .boolean()
    .optional()
    .describe('The origins were matched by shared words afterwards, since the model wrote the text in one piece.'),
  graph: coherenceGraphSchema.optional(),
})
export type Provenance = z.output<typeof provenanceSchema>

/** One text's paraphrase, or why there is none. */
export type Generated = { output: string; provenance?: Provenance; note?: string } | { output: null; note: string }

export interface GeneratorContext<Options> {
  lang: string
  options: Options
  /** A text's output depends on the seed and on that text, never on what else is in the batch. */
  seed: number
  models: Models
  /** Stops the requests to a service. `models` stop by themselves. */
  signal?: AbortSignal
  /** Hears what the signature does not say, such as that a chat model refused a parameter. It may hear it often. */
  onNotice?(notice: string): void
}

/** What a run will need, as far as its options tell. */
export interface Forecast {
  /** The models that it loads. */
  models: string[]
  /** For a sentence of news on two cores, where that has been measured with these models. */
  secondsPerSentence?: number
}

export interface Generator<Options = Record<string, unknown>> {
  name: string
  label: string
  /** One sentence for a form or a tooltip. */
  description: string
  /** What it needs besides the texts. */
  needs: 'nothing' | 'model' | 'service'
  /** Every option has a default, so `{}` is valid. */
  options: z.ZodType<Options>
  /** Asks no hub and loads nothing. Throws if these options cannot serve the language. */
  forecast?(options: Options, lang: string): Forecast
  /** Name, version, options, seed and model revision. Throws if these options cannot serve the language. */
  signature(context: GeneratorContext<Options>): Promise<string>
  /** One result per text, in order. Throws only for what would fail every text, such as a missing model. */
  generate(texts: string[], context: GeneratorContext<Options>): Promise<Generated[]>
}
