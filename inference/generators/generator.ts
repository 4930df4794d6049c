import type { z } from 'zod'
import type { Models } from '../models'

/** One text's paraphrase, or why there is none. */
export type Generated =
  | {
      output: string
      /** For each sentence of the output, the source sentences that it came from, counted from 0. */
      origins?: number[][]
      note?: string
    }
  | { output: null; note: string }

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
  /** Every option has a default, so `{}` is valid. */
  options: z.ZodType<Options>
  /** Name, version, options, seed and model revision. */
  signature(context: GeneratorContext<Options>): Promise<string>
  /** One result per text, in order. */
  generate(texts: string[], context: GeneratorContext<Options>): Promise<Generated[]>
}
