import type { Upload } from '../spool'

/** Content as an upload that arrives in pieces of `size` bytes. */
export function upload(name: string, content: string | Uint8Array, size = 65_536): Upload {
  const bytes = Buffer.from(content)
  const count = Math.ceil(bytes.length / size)
  return { name, stream: Array.from({ length: count }, (_, at) => bytes.subarray(at * size, (at + 1) * size)) }
}

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = []
  for await (const item of items) all.push(item)
  return all
}

export async function bytesOf(body: Uint8Array | AsyncIterable<string>): Promise<Buffer> {
  return body instanceof Uint8Array ? Buffer.from(body) : Buffer.from((await collect(body)).join(''))
}
