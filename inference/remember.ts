import { LRUCache } from 'lru-cache'

const ENTRY_BYTES = 200

/**
 * Wraps a computation over many items, so that a repeated item is computed once: always within a call, and from one
 * call to the next as far as `maxBytes` allows.
 */
export function remember<Item, Result>(
  limits: { key(item: Item): string; maxBytes: number; bytes?(result: Result): number },
  compute: (items: Item[]) => Promise<Result[]>,
): (items: Item[]) => Promise<Result[]> {
  const recent = new LRUCache<string, { result: Result }>({
    maxSize: limits.maxBytes,
    sizeCalculation: ({ result }, key) => ENTRY_BYTES + 2 * key.length + (limits.bytes?.(result) ?? 0),
  })
  return async (items) => {
    const keys = items.map(limits.key)
    const found = new Map(keys.map((key) => [key, recent.get(key)]))
    const missing = new Map(keys.flatMap((key, i) => (found.get(key) ? [] : [[key, items[i]] as const])))
    const results = missing.size > 0 ? await compute([...missing.values()]) : []
    for (const [i, key] of [...missing.keys()].entries()) {
      found.set(key, { result: results[i] })
      recent.set(key, { result: results[i] })
    }
    return keys.map((key) => found.get(key)!.result)
  }
}

export const MEGABYTE = 2 ** 20

export const byText = (text: string): string => text

export const byTexts = (texts: readonly string[]): string => JSON.stringify(texts)
