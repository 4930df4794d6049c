import type { Embedder } from '../../models/models'
import { plainWords } from '../../text/normalize'
import { findFault } from './find-fault'

/** How much cosine a wholly new wording is worth. */
const CHANGE_WEIGHT = 0.15

function bigrams(text: string): Set<string> {
  const words = plainWords(text)
  return new Set(words.map((word, at) => `${words[at - 1] ?? ''} ${word}`))
}

/** The share of a candidate's word pairs that its source lacks. Leaving words out earns next to nothing. */
function change(source: string, candidate: string): number {
  const [old, fresh] = [bigrams(source), [...bigrams(candidate)]]
  return fresh.filter((pair) => !old.has(pair)).length / Math.max(1, fresh.length)
}

/** For each source, the faultless candidate that best keeps the meaning and changes the words, if there is one. */
export async function chooseCandidates(
  offers: { source: string; candidates: string[] }[],
  { embedder, lang, minCosine }: { embedder: Embedder; lang: string; minCosine: number },
): Promise<(string | undefined)[]> {
  const sound = offers.map(({ source, candidates }) => candidates.filter((text) => !findFault(source, text, lang)))
  const texts = [...new Set(offers.flatMap(({ source }, at) => (sound[at].length > 0 ? [source, ...sound[at]] : [])))]
  const vectors = new Map((await embedder.embed(texts)).map((vector, at) => [texts[at], vector]))
  const cosine = (a: string, b: string) => {
    const other = vectors.get(b)!
    return vectors.get(a)!.reduce((sum, value, at) => sum + value * other[at], 0)
  }
  return offers.map(({ source }, at) => {
    const worth = (text: string) => cosine(source, text) + CHANGE_WEIGHT * change(source, text)
    return sound[at].filter((text) => cosine(source, text) >= minCosine).sort((a, b) => worth(b) - worth(a))[0]
  })
}
