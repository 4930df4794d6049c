import type { Arrangement } from '../rewriting/by-sentence'

type Score = (pairs: [string, string][]) => Promise<number[]>

function shuffled(size: number, random: () => number): number[] {
  const order = [...Array(size).keys()]
  for (let at = size - 1; at > 0; at--) {
    const other = Math.floor(random() * (at + 1))
    ;[order[at], order[other]] = [order[other], order[at]]
  }
  return order.every((sentence, at) => sentence === at) ? shuffled(size, random) : order
}

/**
 * Section 4.3 of the first paper: shuffles until COH reaches one half, and after `tries` takes the best so far.
 * The original order never counts as a shuffle.
 */
export async function shuffleUntilCoherent(
  sentences: string[],
  { score, tries, random }: { score: Score; tries: number; random: () => number },
): Promise<Arrangement> {
  if (sentences.length === 1) return { order: [0], note: 'A single sentence cannot be shuffled.' }
  const inOrder = new Map<string, boolean>()
  let best = { order: [0], coh: -1 }
  for (let attempt = 0; attempt < tries; attempt++) {
    const order = shuffled(sentences.length, random)
    const links = order.slice(1).map((to, at) => [order[at], to])
    const unknown = links.filter((link) => !inOrder.has(link.join()))
    const probabilities = await score(unknown.map(([from, to]) => [sentences[from], sentences[to]]))
    unknown.forEach((link, at) => inOrder.set(link.join(), probabilities[at] >= 0.5))
    const coh = links.filter((link) => inOrder.get(link.join())).length / links.length
    if (coh >= 0.5) return { order }
    if (coh > best.coh) best = { order, coh }
  }
  return { order: best.order, note: `No shuffle reached a COH of one half in ${tries} tries, so this is the best one.` }
}
