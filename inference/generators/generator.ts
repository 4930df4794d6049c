import type { z } from 'zod'
import type { Models } from '../models/models'

/** Equation 1 of the first paper: an edge from i to j says that sentence i reads well just before sentence j. */
export type CoherenceGraph = {
  /** [i][j] for source sentences i and j. The diagonal is 0. */
  probabilities: number[][]
  /** The least probability that makes an edge. */
  threshold: number
}

/** Where an output's sentences came from. Plain JSON, so that it can be stored beside the output. */
export type Provenance = {
  sourceSentences: string[]
  outputSentences: string[]
  /** For each output sentence, the source sentences that it came from, counted from 0. */
  origins: number[][]
  /** The origins were matched by shared words afterwards, since the model wrote the text in one piece. */
  estimated?: boolean
  graph?: CoherenceGraph
}

/** One text's paraphrase, or why there is none. */
export type Generated = { output: string; provenance?: Provenance; note?: string } | { output: null; note: string }

export interface GeneratorContext<Options> {
  lang: string
  options: Options
  /** A text's output depends on the seed and on that text, never on what else is in the batch. */
  seed: number
  models: Models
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
  /** Name, version, options, seed and model revision. Throws if these options cannot serve the language. */
  signature(context: GeneratorContext<Options>): Promise<string>
  /** One result per text, in order. Throws only for what would fail every text, such as a missing model. */
  generate(texts: string[], context: GeneratorContext<Options>): Promise<Generated[]>
}
