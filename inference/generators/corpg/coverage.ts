import { alignSplit } from '../align-sentences'
import type { CoherenceGraph, Provenance } from '../generator'

export interface Coverage {
  provenance: Provenance
  /** Source sentences, counted from 0, that no output sentence comes from, and those that several do. */
  lost: number[]
  repeated: number[]
  /** Those that stayed as they were, for want of a good candidate. */
  kept?: number[]
  /** A pointer chose the source's own order. */
  unmoved?: boolean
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

export function describeCoverage({ lost, repeated, kept = [], unmoved }: Coverage): string | undefined {
  const say = (sentences: number[], one: string, several = one) => {
    const numbers = sentences.map((at) => at + 1).join(', ')
    if (sentences.length === 0) return []
    return sentences.length === 1 ? `Sentence ${numbers} ${one}.` : `Sentences ${numbers} ${several}.`
  }
  const notes = [
    say(lost, 'seems lost', 'seem lost'),
    say(repeated, 'seems repeated', 'seem repeated'),
    say(kept, 'stayed unchanged: no candidate passed the checks'),
    unmoved ? ['The model chose the source’s own order.'] : [],
  ]
  return notes.flat().join(' ') || undefined
}

/** The share of an order's neighbours that the graph joins in that direction. */
export function edgesFollowed(order: number[], { probabilities, threshold }: CoherenceGraph): number {
  const joined = order.slice(1).filter((next, at) => next !== order[at] && probabilities[order[at]][next] >= threshold)
  return joined.length / Math.max(1, order.length - 1)
}
