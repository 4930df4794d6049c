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
  const kept: number[] = []
  for (const [at, result] of rewritten.entries()) {
    if (result.text === null) return `Sentence ${at + 1} could not be rewritten. ${result.note}`
    if (result.kept) kept.push(at + 1)
    sentences.push(result.text)
  }
  const which = `${kept.length === 1 ? 'Sentence' : 'Sentences'} ${kept.join(', ')}`
  const notes = kept.length > 0 ? [`${which} stayed unchanged: no candidate passed the checks.`] : []
  return { source, sourceSentences, sentences, notes }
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
