import type { Provenance } from '@/inference/generators/generator'
import { countChrf, scoreChrf } from '@/inference/metrics/lexical/chrf'

/** For each output sentence, the source sentence with the highest chrF. It ignores what a generator says of origins. */
export function nearestSources({ sourceSentences, outputSentences }: Provenance): number[] {
  return outputSentences.map((output) => {
    const scores = sourceSentences.map((source) => scoreChrf(countChrf(output, [source])))
    return scores.indexOf(Math.max(...scores))
  })
}
