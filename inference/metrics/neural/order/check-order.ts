import { ParaPanelError } from '@/core/error'
import { seededRandom } from '@/core/random'
import { splitSentences } from '../../../text/split-sentences'
import { neighboursOf } from './neighbours'
import type { OrderScorer } from './order-model'

const SENTENCES_PER_DOCUMENT = 5

export interface OrderCheck {
  /** Of each text: how many neighbouring sentences it has, and how many are likelier in their true order than swapped. */
  texts: { pairs: number; correct: number }[]
  /** Mean COH and COH-p of five-sentence documents, as written and shuffled. */
  documents: { n: number; source: [coh: number, cohP: number]; shuffled: [coh: number, cohP: number] }
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length

/** Any order but the true one. */
function shuffled(sentences: string[]): string[] {
  const random = seededRandom('shuffle', ...sentences)
  for (;;) {
    const places = sentences.map((_, index) => ({ index, rank: random() })).sort((a, b) => a.rank - b.rank)
    if (places.some(({ index }, place) => index !== place)) return places.map(({ index }) => sentences[index])
  }
}

/** How well a sentence-order model does on texts that it was not fitted on. */
export async function checkOrder(
  scorer: OrderScorer,
  texts: string[],
  lang: string,
  onProgress?: (done: number) => void,
): Promise<OrderCheck> {
  const tallies: OrderCheck['texts'] = []
  const documents: Record<'source' | 'shuffled', number[]>[] = []
  for (const [index, text] of texts.entries()) {
    const sentences = splitSentences(text, lang)
    const pairs = neighboursOf(sentences)
    const forward = await scorer.probabilities(pairs)
    const backward = await scorer.probabilities(pairs.map(([first, second]) => [second, first]))
    if (pairs.length > 0)
      tallies.push({ pairs: pairs.length, correct: forward.filter((p, i) => p > backward[i]).length })
    for (let end = SENTENCES_PER_DOCUMENT; end <= sentences.length; end += SENTENCES_PER_DOCUMENT) {
      const start = end - SENTENCES_PER_DOCUMENT
      const mixed = await scorer.probabilities(neighboursOf(shuffled(sentences.slice(start, end))))
      documents.push({ source: forward.slice(start, end - 1), shuffled: mixed })
    }
    onProgress?.(index + 1)
  }
  if (documents.length === 0) throw new ParaPanelError('invalid', 'No text has five sentences or more.')

  const scores = (kind: 'source' | 'shuffled'): [number, number] => {
    const probabilities = documents.flatMap((document) => document[kind])
    return [100 * mean(probabilities.map((p) => Number(p >= 0.5))), 100 * mean(probabilities)]
  }
  return { texts: tallies, documents: { n: documents.length, source: scores('source'), shuffled: scores('shuffled') } }
}
