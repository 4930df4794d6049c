import { sentenceSpans, type Span, splitSentences } from '../../text/split-sentences'
import { alignSplit } from '../align-sentences'
import type { Generated } from '../generator'
import { unchangedNotes } from '../rewriting/by-sentence'
import type { Rewritten } from '../rewriting/rewrite-units'
import type { Unit } from './examples'

/** The longer a passage, the likelier a small model is to drop something, and the checks to miss that. */
const PASSAGE_CHARACTERS = 600

/** Runs of sentences within one paragraph. */
function passagesOf(text: string, lang: string): Span[][] {
  const passages: Span[][] = []
  for (const span of sentenceSpans(text, lang)) {
    const last = passages.at(-1)
    const joined = last && text.slice(last[0].start, span.end)
    if (joined && joined.length <= PASSAGE_CHARACTERS && !joined.includes('\n')) last.push(span)
    else passages.push([span])
  }
  return passages
}

interface Piece {
  text: string
  spans: Span[]
  result?: Rewritten
}

const sourceOf = ({ text, spans }: Piece) => text.slice(spans[0].start, spans.at(-1)!.end)

function assemble(text: string, pieces: Piece[], lang: string): Generated {
  if (pieces.length === 0) return { output: null, note: 'The text has no sentences.' }
  const provenance = { sourceSentences: [] as string[], outputSentences: [] as string[], origins: [] as number[][] }
  const results: Rewritten[] = []
  let output = ''
  for (const [at, { spans, result }] of pieces.entries()) {
    if (result!.text === null) return { output: null, note: result!.note }
    const sources = spans.map(({ start, end }) => text.slice(start, end))
    const sentences = splitSentences(result!.text, lang)
    const origins = spans.length > 1 ? alignSplit(sources, sentences).origins : sentences.map(() => [0])
    provenance.origins.push(...origins.map((some) => some.map((origin) => results.length + origin)))
    provenance.sourceSentences.push(...sources)
    provenance.outputSentences.push(...sentences)
    results.push(...spans.map(() => result!))
    output += (at === 0 ? '' : text.slice(pieces[at - 1].spans.at(-1)!.end, spans[0].start)) + result!.text
  }
  const note = unchangedNotes(results).join(' ')
  return { output, provenance: { ...provenance, estimated: true }, ...(note && { note }) }
}

/**
 * Paraphrases several sentences at a time, so that they may be split and merged, and keeps the paragraphs. A passage
 * for which no candidate passes is done again sentence by sentence.
 */
export async function byParagraph(
  texts: string[],
  lang: string,
  rewrite: (units: string[], unit: Unit) => Promise<Rewritten[]>,
): Promise<Generated[]> {
  async function fill(pieces: Piece[], unit: Unit): Promise<void> {
    const results = await rewrite(pieces.map(sourceOf), unit)
    pieces.forEach((piece, at) => (piece.result = results[at]))
  }
  const passages = texts.map((text) => passagesOf(text, lang).map((spans): Piece => ({ text, spans })))
  await fill(
    passages.flat().filter(({ spans }) => spans.length > 1),
    'paragraph',
  )
  const passed = ({ result }: Piece) => result && result.text !== null && !result.kept
  const pieces = passages.map((ofText) =>
    ofText.flatMap((piece): Piece[] =>
      passed(piece) ? [piece] : piece.spans.map((span) => ({ text: piece.text, spans: [span] })),
    ),
  )
  await fill(
    pieces.flat().filter(({ result }) => !result),
    'sentence',
  )
  return texts.map((text, at) => assemble(text, pieces[at], lang))
}
