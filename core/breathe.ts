const SLICE_MS = 5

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
