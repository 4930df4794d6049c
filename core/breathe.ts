const SLICE_MS = 5
const STRIDE = 50

/**
 * For a long loop in the web server: `for await (const row of breathing(rows))`. It pauses every few milliseconds,
 * so that the requests of raters are served meanwhile.
 */
export async function* breathing<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  let since = performance.now()
  for (const item of items) {
    yield item
    if (performance.now() - since < SLICE_MS) continue
    await new Promise(setImmediate)
    since = performance.now()
  }
}

/** The same for very many quick turns, where a promise for each would cost more than the work. */
export async function forEachBreathing<Item>(
  items: readonly Item[],
  visit: (item: Item, index: number) => void,
): Promise<void> {
  const starts = Array.from({ length: Math.ceil(items.length / STRIDE) }, (_, stride) => stride * STRIDE)
  for await (const start of breathing(starts))
    items.slice(start, start + STRIDE).forEach((item, at) => visit(item, start + at))
}
