import { findOrigins } from '../../text/find-origins'
import { splitWords } from '../../text/normalize'
import { splitSentences } from '../../text/split-sentences'
import type { TextPair } from '../metric'

/** The weights were fitted on pairs up to about this long, and NLI models learn from single sentences. */
const MOST_WORDS = 80

/**
 * Cuts a long pair into passages that belong together, in whatever order the output has them. A split or merged
 * sentence makes one passage. A sentence without a counterpart joins the one before it, where it counts as lost or added.
 */
export function passagesOf(pair: TextPair, lang: string): TextPair[] {
  if (splitWords(`${pair.source} ${pair.output}`).length <= MOST_WORDS) return [pair]
  const [sources, outputs] = [pair.source, pair.output].map((text) => splitSentences(text, lang))
  const origins = findOrigins(sources, outputs)
  const told = new Set(origins.flat())
  if (told.size === 0) return [pair]

  let passageOf = sources.map((_, at) => (told.has(at) ? at : undefined))
  for (const merged of origins.filter(({ length }) => length > 1)) {
    const joined = merged.map((at) => passageOf[at])
    passageOf = passageOf.map((passage) => (joined.includes(passage) ? joined[0] : passage))
  }
  const [ofSources, ofOutputs] = [passageOf, origins.map(([at]) => passageOf[at])].map((passages) => {
    let last = passages.find((passage) => passage !== undefined)
    return passages.map((passage) => (last = passage ?? last))
  })
  return [...new Set(ofSources)].map((passage) => ({
    source: sources.filter((_, at) => ofSources[at] === passage).join(' '),
    output: outputs.filter((_, at) => ofOutputs[at] === passage).join(' '),
  }))
}
