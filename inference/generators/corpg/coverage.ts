import { alignSplit } from '../align-sentences'
import type { Provenance } from '../generator'

export interface Coverage {
  provenance: Provenance
  /** Source sentences, counted from 0, that no output sentence comes from, and those that several do. */
  lost: number[]
  repeated: number[]
}

/** Judged by shared words. A sentence that the source has twice may come twice. */
export function coverageOf(source: string[], output: string[]): Coverage {
  const provenance = alignSplit(source, output)
  const uses = source.map(() => 0)
  provenance.origins = provenance.origins.map((origins, place) =>
    // A sentence without words, such as "* * *", can only be matched whole.
    (source.includes(output[place]) ? [source.indexOf(output[place])] : origins).map((origin) => {
      const twin = source.findIndex((sentence, at) => sentence === source[origin] && uses[at] === 0)
      const used = twin < 0 ? origin : twin
      uses[used]++
      return used
    }),
  )
  const where = (test: (count: number) => boolean) => [...uses.keys()].filter((at) => test(uses[at]))
  return { provenance, lost: where((count) => count === 0), repeated: where((count) => count > 1) }
}

export function describeCoverage({ lost, repeated }: Coverage): string | undefined {
  const say = (sentences: number[], what: string) => {
    const numbers = sentences.map((at) => at + 1).join(', ')
    return sentences.length === 1 ? `Sentence ${numbers} seems ${what}.` : `Sentences ${numbers} seem ${what}.`
  }
  return (
    [lost.length > 0 && say(lost, 'lost'), repeated.length > 0 && say(repeated, 'repeated')]
      .filter(Boolean)
      .join(' ') || undefined
  )
}
