import { joinSentences } from '../../text/cut-documents'
import { sentenceSpans, splitSentences } from '../../text/split-sentences'
import type { CoherenceGraph, Generated } from '../generator'
import type { Rewritten } from './rewrite-units'

/** A text whose sentences have been rewritten one for one. */
export interface Draft {
  source: string
  sourceSentences: string[]
  sentences: string[]
  notes: string[]
}

export interface Arrangement {
  order: number[]
  graph?: CoherenceGraph
  note?: string
}

export interface Steps {
  rewrite(sentences: string[]): Promise<Rewritten[]>
  /** Without it, sentences keep their order. */
  arrange?(draft: Draft): Promise<Arrangement>
  mostSentences?: number
}

/**
 * Rewrites the sentences of all texts together, and puts each text together again.
 * A sentence that fails takes its own text with it, and no other.
 */
export async function bySentence(texts: string[], lang: string, steps: Steps): Promise<Generated[]> {
  const { rewrite, arrange, mostSentences = Infinity } = steps
  const split = texts.map((text) => splitSentences(text, lang))
  const rewritten = await rewrite(split.filter(({ length }) => length <= mostSentences).flat())
  const results: Generated[] = []
  let next = 0
  for (const [at, source] of texts.entries()) {
    const { length } = split[at]
    const draft =
      length > mostSentences
        ? `The text has ${length} sentences, and the limit is ${mostSentences}. Cut it into shorter documents.`
        : toDraft(source, split[at], rewritten.slice(next, (next += length)))
    if (typeof draft === 'string') results.push({ output: null, note: draft })
    else results.push(assemble(draft, (await arrange?.(draft)) ?? { order: [...draft.sentences.keys()] }, lang))
  }
  return results
}

function toDraft(source: string, sourceSentences: string[], rewritten: Rewritten[]): Draft | string {
  if (rewritten.length === 0) return 'The text has no sentences.'
  const sentences: string[] = []
  for (const [at, result] of rewritten.entries()) {
    if (result.text === null) return `Sentence ${at + 1} could not be rewritten. ${result.note}`
    sentences.push(result.text)
  }
  return { source, sourceSentences, sentences, notes: unchangedNotes(rewritten) }
}

/** Says which of a text's sentences stayed as they were, with a note for each reason. */
export function unchangedNotes(results: Rewritten[]): string[] {
  const numbers = new Map<string, number[]>()
  for (const [at, result] of results.entries()) {
    if (result.text === null || !result.kept) continue
    const { why = 'no candidate passed the checks' } = result
    numbers.set(why, [...(numbers.get(why) ?? []), at + 1])
  }
  return [...numbers].map(
    ([why, kept]) => `${kept.length === 1 ? 'Sentence' : 'Sentences'} ${kept.join(', ')} stayed unchanged: ${why}.`,
  )
}

function assemble(draft: Draft, { order, graph, note }: Arrangement, lang: string): Generated {
  const outputSentences = order.map((index) => draft.sentences[index])
  const notes = [...draft.notes, ...(note ? [note] : [])]
  const inPlace = order.every((index, at) => index === at)
  return {
    output: inPlace ? keepLayout(draft, lang) : joinSentences(outputSentences, lang),
    provenance: {
      sourceSentences: draft.sourceSentences,
      outputSentences,
      origins: order.map((index) => [index]),
      ...(graph && { graph }),
    },
    ...(notes.length > 0 && { note: notes.join(' ') }),
  }
}

/** Puts the source's own spaces and line breaks between the new sentences. */
function keepLayout({ source, sentences }: Draft, lang: string): string {
  return sentenceSpans(source, lang)
    .map(({ start }, at, spans) => (at === 0 ? '' : source.slice(spans[at - 1].end, start)) + sentences[at])
    .join('')
}
