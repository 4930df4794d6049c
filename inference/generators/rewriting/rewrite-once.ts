import { LRUCache } from 'lru-cache'
import type { Models } from '../../models/models'
import type { Rewritten } from './rewrite-units'

const REMEMBERED = 20_000
const memories = new WeakMap<Models, LRUCache<string, Rewritten>>()

/**
 * Rewrites each distinct sentence once for as long as `models` stays open, within a bound. The rewriting, shuffling
 * and reordering systems of one comparison then share their costliest part.
 */
export async function rewriteOnce(
  sentences: string[],
  { models, signature }: { models: Models; signature: string },
  rewrite: (sentences: string[]) => Promise<Rewritten[]>,
): Promise<Rewritten[]> {
  const memory = memories.get(models) ?? new LRUCache<string, Rewritten>({ max: REMEMBERED })
  memories.set(models, memory)
  const keyOf = (sentence: string) => `${signature}\n${sentence}`
  const results = new Map(sentences.map((sentence) => [sentence, memory.get(keyOf(sentence))]))
  const missing = [...results.keys()].filter((sentence) => !results.get(sentence))
  const fresh = missing.length > 0 ? await rewrite(missing) : []
  missing.forEach((sentence, at) => {
    results.set(sentence, fresh[at])
    memory.set(keyOf(sentence), fresh[at])
  })
  return sentences.map((sentence) => results.get(sentence)!)
}
