export interface Peeked<Item> {
  head: Item[]
  /** Whether `head` is all there is. */
  complete: boolean
  /** Every item from the start, `head` included. */
  all: AsyncGenerator<Item>
}

/** Looks at the start of a stream, up to items of a total `size`, without using it up. */
export async function peek<Item>(
  stream: AsyncIterable<Item>,
  size: number,
  sizeOf: (item: Item) => number = () => 1,
): Promise<Peeked<Item>> {
  const iterator = stream[Symbol.asyncIterator]()
  const head: Item[] = []
  let complete = false
  for (let seen = 0; seen < size && !complete;) {
    const next = await iterator.next()
    if (next.done) {
      complete = true
    } else {
      head.push(next.value)
      seen += sizeOf(next.value)
    }
  }
  async function* all() {
    try {
      yield* head
      if (!complete) yield* { [Symbol.asyncIterator]: () => iterator }
    } finally {
      await iterator.return?.()
    }
  }
  return { head, complete, all: all() }
}
