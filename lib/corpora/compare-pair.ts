import { diffArrays } from 'diff'
import { alignSplit } from '@/inference/generators/align-sentences'
import type { Provenance } from '@/inference/generators/generator'
import { sentenceSpans, type Span } from '@/inference/text/split-sentences'

export interface ComparedText {
  /** Runs of words that the other text lacks. */
  changed: Span[]
  /** Where each sentence starts, and which source sentences it is, counted from 1. Empty unless one has moved. */
  sentences: { start: number; numbers: number[]; moved: boolean }[]
}

export interface Comparison {
  source: ComparedText
  output: ComparedText
  moved: number
}

/** Beyond these a comparison would hold up the page, and nobody would read it. */
const MAX_CHARACTERS = 20_000
const MAX_SENTENCES = 300
/** Of words that both texts hold. The work grows with its square. */
const MAX_EDITS = 500

const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:[\p{L}\p{M}\p{N}]|(?<=\p{L})['’](?=\p{L})|(?<=\d)[.,:](?=\d))+/gu

interface Word extends Span {
  word: string
}

function wordsIn(text: string, { start, end }: Span): Word[] {
  return [...text.slice(start, end).matchAll(WORD)].map(({ 0: word, index }) => ({
    word: word.toLowerCase().replaceAll('’', "'"),
    start: start + index,
    end: start + index + word.length,
  }))
}

/**
 * Finds the words that differ, whatever their case and punctuation, and the sentences that changed place. A moved
 * sentence is compared with the one that it came from, so its words do not count as changed. Texts that are too long
 * or too different get no comparison.
 */
export function comparePair(
  source: string,
  output: string,
  lang: string,
  provenance?: Provenance | null,
): Comparison | undefined {
  if (Math.max(source.length, output.length) > MAX_CHARACTERS) return undefined
  const [from, to] = [sentenceSpans(source, lang), sentenceSpans(output, lang)]
  if (Math.max(from.length, to.length) > MAX_SENTENCES) return undefined
  const fits = provenance?.sourceSentences.length === from.length && provenance.origins.length === to.length
  const cut = (text: string, spans: Span[]) => spans.map(({ start, end }) => text.slice(start, end))
  const { origins } = fits ? provenance : alignSplit(cut(source, from), cut(output, to))

  const order = [...new Set(origins.flat())]
  for (const sentence of from.keys()) {
    if (!order.includes(sentence)) order.splice(order.indexOf(sentence - 1) + 1, 0, sentence)
  }
  const before = order.flatMap((sentence) => wordsIn(source, from[sentence]))
  const after = wordsIn(output, { start: 0, end: output.length })
  const changes = changedWords(before, after)
  if (!changes) return undefined

  const moved = movedSentences(origins)
  const movedSources = new Set([...moved].map((at) => origins[at][0]))
  const marked = (spans: Span[], mark: (at: number) => { numbers: number[]; moved: boolean }) =>
    moved.size === 0 ? [] : spans.map(({ start }, at) => ({ start, ...mark(at) }))
  return {
    source: {
      changed: joined(source, changes.removed),
      sentences: marked(from, (at) => ({ numbers: [at + 1], moved: movedSources.has(at) })),
    },
    output: {
      changed: joined(output, changes.added),
      sentences: marked(to, (at) => ({ numbers: origins[at].map((origin) => origin + 1), moved: moved.has(at) })),
    },
    moved: moved.size,
  }
}

/** A word that the other text lacks altogether has changed for certain, so the costly search is spared it. */
function changedWords(before: Word[], after: Word[]): { removed: Word[]; added: Word[] } | undefined {
  const [inBefore, inAfter] = [before, after].map((words) => new Set(words.map(({ word }) => word)))
  const isShared = ({ word }: Word) => inBefore.has(word) && inAfter.has(word)
  const changes = diffArrays(before.filter(isShared), after.filter(isShared), {
    comparator: (a, b) => a.word === b.word,
    maxEditLength: MAX_EDITS,
  })
  if (!changes) return undefined
  const changed = (words: Word[], side: 'removed' | 'added') => [
    ...words.filter((word) => !isShared(word)),
    ...changes.flatMap((change) => (change[side] ? change.value : [])),
  ]
  return { removed: changed(before, 'removed'), added: changed(after, 'added') }
}

/** The fewest output sentences without which the rest are in the source's order. */
function movedSentences(origins: number[][]): Set<number> {
  const placed = [...origins.keys()].filter((at) => origins[at].length > 0)
  const chains: number[][] = []
  const longest = (some: number[][]) => some.reduce((best, chain) => (chain.length > best.length ? chain : best), [])
  for (const at of placed) {
    chains.push([...longest(chains.filter((chain) => origins[chain[chain.length - 1]][0] <= origins[at][0])), at])
  }
  const kept = longest(chains)
  return new Set(placed.filter((at) => !kept.includes(at)))
}

/** Neighbouring words as one span. */
function joined(text: string, words: Span[]): Span[] {
  const spans: Span[] = []
  for (const { start, end } of words.toSorted((a, b) => a.start - b.start)) {
    const last = spans.at(-1)
    if (last && /^[ ,'’-]*$/.test(text.slice(last.end, start))) last.end = end
    else spans.push({ start, end })
  }
  return spans
}
