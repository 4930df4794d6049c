import { repairText } from '@/core/repair-text'
import { convertResults } from '../interrupted'
import { isolateFailures } from '../isolate-failures'
import type { Generated, Generator, GeneratorContext } from './generator'

export interface PreparedGenerator {
  name: string
  signature: string
  /**
   * One result per text, in order. A text that crashes the generator gets a note, and the others are not affected.
   * If it stops half way, `finishedResults` gives what it has made.
   */
  generateChunk(texts: string[]): Promise<Generated[]>
}

/** The one way in which commands and batches run a generator. `signal` is the one that cancels the models. */
export async function prepareGenerator(
  generator: Generator,
  context: GeneratorContext<Record<string, unknown>>,
): Promise<PreparedGenerator> {
  return {
    name: generator.name,
    signature: await generator.signature(context),
    async generateChunk(texts) {
      const results = isolateFailures(
        texts,
        (some) => generator.generate(some, context),
        (note): Generated => ({ output: null, note }),
        context.signal,
      )
      // Trimmed and composed as uploaded texts are, so that the same text is stored and scored once.
      return convertResults(results, (result) =>
        result.output === null ? result : { ...result, output: repairText(result.output).trim().normalize() },
      )
    },
  }
}
