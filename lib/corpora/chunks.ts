const MAX_ROWS = 400
const MAX_CHARACTERS = 400_000

/** Groups records so that one statement takes many, and yet is quick however long their texts are. */
export async function* inChunks<Item>(
  items: AsyncIterable<Item> | Iterable<Item>,
  lengthOf: (item: Item) => number,
): AsyncGenerator<Item[]> {
  let chunk: Item[] = []
  let length = 0
  for await (const item of items) {
    chunk.push(item)
    length += lengthOf(item)
    if (chunk.length < MAX_ROWS && length < MAX_CHARACTERS) continue
    yield chunk
    ;[chunk, length] = [[], 0]
  }
  if (chunk.length > 0) yield chunk
}

/** The characters that a record's references and extra columns add to its texts. */
export const extraLength = ({
  references = [],
  columns = {},
}: {
  references?: string[]
  columns?: Record<string, string>
}): number => [...references, ...Object.values(columns)].reduce((sum, text) => sum + text.length, 0)
